package io.serai.storage;

import io.serai.storage.log.LogPosition;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;

/**
 * A store as of one commit. Nothing in it changes.
 *
 * @param derived the ids of the tables that are not to be checkpointed
 * @param position where the log goes on from here
 * @param nextSerial every chunk with a lower serial number is either in this state or obsolete
 */
record State(
    long timestamp,
    Long2ObjectMap<Version> tables,
    LongSet derived,
    Map<String, String> facts,
    LogPosition position,
    long nextSerial) {}
