package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Where operators keep all that they remember. Stores form a tree under one budget for the heap,
 * past which state <i>spills</i> to scratch space on disk. What is found by key is split into a
 * fixed number of key groups.
 *
 * <p>Any thread may use a store. What it hands out serves one thread at a time, and raises an error
 * of SQLSTATE class 53 when it can have no more room, after which it can only be closed.
 */
public interface StateStore extends AutoCloseable {
  int KEY_GROUP_BITS = 6;
  int KEY_GROUPS = 1 << KEY_GROUP_BITS;

  /** The store that all warehouses of this process share. */
  static StateStore shared() {
    return BudgetedStore.SHARED;
  }

  /** The root of a tree of stores that never spill, and raise 53200 instead. */
  static StateStore onHeap(long budgetBytes) {
    return new BudgetedStore(new HeapBudget(budgetBytes, budgetBytes), false);
  }

  /** The root of a tree of stores that spill, and do not limit what cannot. */
  static StateStore spilling(long budgetBytes) {
    return new BudgetedStore(new HeapBudget(budgetBytes, Long.MAX_VALUE), true);
  }

  /** A store for one owner, whose bytes count towards this one's until it is closed. */
  StateStore child();

  /**
   * A child for readers, which is refused before the scratch space is used up. So a query that runs
   * away fails by itself, and takes no view with it. Readers have some heap that views cannot fill.
   */
  StateStore forReaders();

  /**
   * A child that, with all below it, raises 53400 past a limit on scratch space.
   *
   * @param scratchLimit asked whenever more is needed; empty for half of the free disk
   */
  StateStore limitedTo(Supplier<OptionalLong> scratchLimit);

  /**
   * A child that raises 53200 where it would spill, if its rows must not reach the disk.
   *
   * @param mustStay asked only past the budget, on any thread; it always gives the same answer
   */
  StateStore onHeapIf(BooleanSupplier mustStay);

  /** The limit on scratch space that it is held to, as {@link #limitedTo} takes it. */
  OptionalLong scratchLimit();

  /** Throws if readers would be refused by now. */
  void requireReserve();

  /** Counts heap that the owner holds elsewhere or, for a negative amount, has freed there. */
  void charge(long moreBytes);

  /** The same for what counts only towards the limit on scratch space. */
  void chargeScratch(long moreBytes);

  /** The same for what it has moved to a file of its own because the heap had no room. */
  void chargeSpilled(long moreBytes);

  /** Whether a large structure that grew by so much from now on would spill. */
  boolean wouldSpill(long moreBytes);

  /** Rows of the given types, each with {@code slots} words for the owner's own use. */
  Records records(List<Type> types, int slots);

  /** Distinct keys of the given types, each with {@code slots} words for the owner's own use. */
  KeyTable keyTable(List<Type> key, int slots);

  LongList longList();

  /**
   * A list that can be added to, read and cleared. It copies what is added, and lends what is read.
   * Any number of threads may read it while none changes it.
   */
  List<Batch> batchList();

  /** What this store and its children hold, on the heap and on disk. */
  long bytes();

  /** The part of that which counts as scratch space. */
  long scratchBytes();

  /** All that they have ever moved to disk. */
  long spilledBytes();

  /**
   * Gives its memory and disk back. Its children must have been closed, and nothing of it in use.
   */
  @Override
  void close();
}
