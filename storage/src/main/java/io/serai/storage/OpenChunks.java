package io.serai.storage;

import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import java.util.function.LongConsumer;

/**
 * Keeps the chunks that tables are still filling within one budget, however many tables there are.
 */
final class OpenChunks {
  private final long budget;
  private final LongConsumer ender;

  /** By table, from the one that was written longest ago. */
  private final Long2LongLinkedOpenHashMap bytes = new Long2LongLinkedOpenHashMap();

  private long total;

  /** Takes what ends the open chunk of the table with an id. */
  OpenChunks(long budget, LongConsumer ender) {
    this.budget = budget;
    this.ender = ender;
  }

  /** Notes what a table's open chunk takes now, and ends those of others to make room for it. */
  void written(long table, long chunkBytes) {
    total += chunkBytes - bytes.putAndMoveToLast(table, chunkBytes);
    while (total > budget && bytes.size() > 1) {
      long idlest = bytes.firstLongKey();
      forget(idlest);
      ender.accept(idlest);
    }
  }

  void forget(long table) {
    total -= bytes.remove(table);
  }
}
