package io.serai.storage;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the chunks that tables are still filling within one budget, however many tables there are.
 * Any thread may use it.
 *
 * @param <T> what names a table
 */
final class OpenChunks<T> {
  private final long budget;

  /** From the table that was written longest ago. */
  private final Object2LongLinkedOpenHashMap<T> bytes = new Object2LongLinkedOpenHashMap<>();

  private long total;

  OpenChunks(long budget) {
    this.budget = budget;
  }

  /** Notes what a table takes now, and gives the others that must end their chunks to make room. */
  synchronized List<T> written(T table, long chunkBytes) {
    total += chunkBytes - bytes.putAndMoveToLast(table, chunkBytes);
    List<T> idlest = new ArrayList<>(0);
    while (total > budget && bytes.size() > 1) {
      idlest.add(bytes.firstKey());
      total -= bytes.removeFirstLong();
    }
    return idlest;
  }

  synchronized void forget(T table) {
    total -= bytes.removeLong(table);
  }
}
