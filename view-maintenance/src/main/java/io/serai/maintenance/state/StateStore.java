package io.serai.maintenance.state;

import io.serai.core.type.Type;
import java.util.List;

/**
 * Where operators keep all that they remember. Stores form a tree under one memory budget, and what
 * is found by key is split into a fixed number of key groups.
 *
 * <p>What a store hands out serves one thread at a time, and raises SQLSTATE 53200 when it needs
 * more than the budget allows.
 */
public interface StateStore extends AutoCloseable {
  int KEY_GROUP_BITS = 6;
  int KEY_GROUPS = 1 << KEY_GROUP_BITS;

  /** The store that all warehouses of this process share, with half of the heap as its budget. */
  static StateStore shared() {
    return HeapStateStore.SHARED;
  }

  /** The root of a tree of stores on the Java heap. */
  static StateStore onHeap(long budgetBytes) {
    return new HeapStateStore(budgetBytes);
  }

  /** A store for one owner, whose bytes count towards this one's until it is closed. */
  StateStore child();

  /**
   * A child for readers, which is refused before the budget is used up. So a query that runs away
   * fails by itself, and takes no view with it.
   */
  StateStore forReaders();

  /** Raises 53200 if readers would be refused by now. */
  void requireReserve();

  /** Counts memory that the owner holds elsewhere or, for a negative amount, has freed there. */
  void charge(long moreBytes);

  /** Rows of the given types, each with {@code slots} words for the owner's own use. */
  Records records(List<Type> types, int slots);

  /** Distinct keys of the given types, each with {@code slots} words for the owner's own use. */
  KeyTable keyTable(List<Type> key, int slots);

  /** The memory held by this store and its children. Any thread may ask. */
  long bytes();

  /** Gives the memory back to the budget. Its children must have been closed. */
  @Override
  void close();
}
