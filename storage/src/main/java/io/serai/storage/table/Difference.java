package io.serai.storage.table;

import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongMaps;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.LongConsumer;

/**
 * What turns one version of a table into a later one.
 *
 * <p>The removed rows are the listed removals that the older version had reached, and are read from
 * its chunks. The added rows are the newer version's from the older one's id limit on. Ids survive
 * compaction, so neither looks at a row that did not change. All are read in the newer version's
 * columns, so a reshape is no change.
 */
final class Difference {
  /** How many removals are put in order at a time. */
  private static final int SLICE = 1 << 20;

  private final Version older;
  private final Version newer;

  /**
   * For each row of a bag whose number of copies changed, by its origin: first the new number, and
   * once the removals are sent, the change.
   */
  private Long2LongMap recounted = Long2LongMaps.EMPTY_MAP;

  Difference(Version older, Version newer) {
    this.older = older;
    this.newer = newer;
  }

  void send(Selection selection, BatchSink sink) {
    long[] removed = {0};
    readRemoved(older.removalsBefore(), newer.removalCount(), id -> removed[0]++);
    long added = newer.storedRows() - older.storedRows() + removed[0];
    RowSender sender = newer.sender(selection, Math.max(added, removed[0]), sink);
    if (newer.shape().isBag() && added > 0 && removed[0] > 0) {
      findRecounted();
    }
    Removals.Place place = older.removalsBefore();
    while (place.count() < newer.removalCount() && !sender.isSatisfied()) {
      LongArrayList ids = new LongArrayList();
      place = readRemoved(place, Math.min(newer.removalCount(), place.count() + SLICE), ids::add);
      // That is the order of their chunks and of their bytes.
      ids.unstableSort(null);
      sendRemoved(ids, sender);
      sender.flush();
    }
    if (added > 0) {
      for (Chunk chunk : newer.chunks().from(older.idLimit())) {
        sendAdded(chunk, sender);
      }
    }
    sender.flush();
  }

  private Removals.Place readRemoved(Removals.Place from, long end, LongConsumer ids) {
    return from.readTo(
        end,
        (hash, id) -> {
          if (id < older.idLimit()) {
            ids.accept(id);
          }
        });
  }

  private void findRecounted() {
    Shape shape = newer.shape();
    for (Chunk chunk : newer.chunks().from(older.idLimit())) {
      for (int offset = older.rowsOf(chunk), end = newer.rowsOf(chunk); offset < end; offset++) {
        if (newer.holds(chunk, offset) && shape.origin(chunk, offset) < older.idLimit()) {
          if (recounted.isEmpty()) {
            recounted = new Long2LongOpenHashMap();
          }
          recounted.put(shape.origin(chunk, offset), shape.copies(chunk, offset));
        }
      }
    }
  }

  private void sendRemoved(LongArrayList ids, RowSender sender) {
    Shape shape = older.shape();
    for (int i = 0; i < ids.size() && !sender.isSatisfied(); i++) {
      long id = ids.getLong(i);
      Chunk chunk = older.chunks().holding(id);
      int offset = chunk.rowsBefore(id);
      long weight = -shape.copies(chunk, offset);
      if (!recounted.isEmpty() && recounted.containsKey(shape.origin(chunk, offset))) {
        weight += recounted.get(shape.origin(chunk, offset));
        recounted.put(shape.origin(chunk, offset), weight);
      }
      if (weight < 0) {
        sender.add(chunk, offset, weight);
      }
    }
  }

  private void sendAdded(Chunk chunk, RowSender sender) {
    if (recounted.isEmpty()) {
      newer.send(chunk, older.rowsOf(chunk), sender);
      return;
    }
    Shape shape = newer.shape();
    for (int offset = older.rowsOf(chunk), end = newer.rowsOf(chunk); offset < end; offset++) {
      if (newer.holds(chunk, offset)) {
        long weight =
            recounted.getOrDefault(shape.origin(chunk, offset), shape.copies(chunk, offset));
        if (weight > 0) {
          sender.add(chunk, offset, weight);
        }
      }
    }
  }
}
