package io.serai.storage.table;

import io.serai.core.column.BatchSink;
import io.serai.core.memory.LongMap;
import io.serai.core.table.Selection;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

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

  private static final long NO_RECOUNT = Long.MIN_VALUE;

  private final Version older;
  private final Version newer;

  /**
   * For each row of a bag whose number of copies changed, by its origin: first the new number, and
   * once the removals are sent, the change. Each has its sign bit flipped, so that none is 0.
   */
  private @Nullable LongMap recounted;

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
          setRecount(shape.origin(chunk, offset), shape.copies(chunk, offset));
        }
      }
    }
  }

  private long recount(Shape shape, Chunk chunk, int offset) {
    return recounted == null ? NO_RECOUNT : recounted.get(shape.origin(chunk, offset)) ^ NO_RECOUNT;
  }

  private void setRecount(long origin, long number) {
    if (recounted == null) {
      recounted = new LongMap(0);
    }
    recounted.put(origin, number ^ NO_RECOUNT);
  }

  private void sendRemoved(LongArrayList ids, RowSender sender) {
    Shape shape = older.shape();
    for (int i = 0; i < ids.size() && !sender.isSatisfied(); i++) {
      long id = ids.getLong(i);
      Chunk chunk = older.chunks().holding(id);
      int offset = chunk.rowsBefore(id);
      long weight = -shape.copies(chunk, offset);
      long recount = recount(shape, chunk, offset);
      if (recount != NO_RECOUNT) {
        weight += recount;
        setRecount(shape.origin(chunk, offset), weight);
      }
      if (weight < 0) {
        sender.add(chunk, offset, weight);
      }
    }
  }

  private void sendAdded(Chunk chunk, RowSender sender) {
    if (recounted == null) {
      newer.send(chunk, older.rowsOf(chunk), sender);
      return;
    }
    Shape shape = newer.shape();
    for (int offset = older.rowsOf(chunk), end = newer.rowsOf(chunk); offset < end; offset++) {
      if (newer.holds(chunk, offset)) {
        long recount = recount(shape, chunk, offset);
        long weight = recount == NO_RECOUNT ? shape.copies(chunk, offset) : recount;
        if (weight > 0) {
          sender.add(chunk, offset, weight);
        }
      }
    }
  }
}
