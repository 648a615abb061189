package io.serai.storage;

import io.serai.storage.log.LogPosition;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A store as of one commit. Nothing in it changes.
 *
 * @param derived the ids of the tables that are not to be checkpointed
 * @param position where the log goes on from here
 * @param nextSerial every chunk with a lower serial number is in this state, staged or obsolete
 * @param staged the tables that no commit had taken yet
 * @param purges how many frozen tables have been dropped since the store was opened
 */
record State(
    long timestamp,
    Long2ObjectMap<Version> tables,
    LongSet derived,
    Map<String, String> facts,
    LogPosition position,
    long nextSerial,
    List<FiledTable> staged,
    long purges) {

  /** The tables that are checkpointed, by rising id. */
  Map<Long, Version> storedTables() {
    Map<Long, Version> stored = new TreeMap<>(tables);
    stored.keySet().removeAll(derived);
    return stored;
  }
}
