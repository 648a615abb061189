package io.serai.maintenance.state;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;

/**
 * Who gets the heap.
 *
 * @param bytes what all state may take before it spills
 * @param ceiling what all state may take before that which cannot spill is refused
 */
record HeapBudget(long bytes, long ceiling) {
  /** The last quarter is for small structures, so one large view makes no other spill. */
  private static final int RESERVED_SHARE = 4;

  /** There, each gets this share of what is left, so that some is left however many come. */
  private static final int SHARE_OF_THE_REST = 64;

  /** Readers have this share on top of the budget, since views never give theirs back. */
  private static final int READERS_SHARE = 4;

  /** A structure below this share is not worth a file. */
  private static final int TINY_SHARE = 4096;

  /** An owner below this share is never refused, so the one that used up the budget is. */
  private static final int SMALL_SHARE = 256;

  private static final int LARGE_SHARE = 16;

  /**
   * Whether a structure may grow on the heap.
   *
   * @param total what all state would then hold
   * @param ofReaders the part of that which readers would hold
   */
  boolean admits(long total, long ofReaders, boolean isReader, long own) {
    long counted = total - Math.min(ofReaders, bytes / READERS_SHARE);
    return (isReader && ofReaders <= bytes / READERS_SHARE)
        || counted <= bytes - bytes / RESERVED_SHARE
        || own <= Math.max((bytes - counted) / SHARE_OF_THE_REST, bytes / TINY_SHARE);
  }

  /** The same for an owner that cannot spill. */
  boolean tolerates(long total, long own) {
    return total <= ceiling || own <= ceiling / SMALL_SHARE;
  }

  boolean isLarge(long own) {
    return own > bytes / LARGE_SHARE;
  }

  SeraiException exceeded() {
    return SqlState.OUT_OF_MEMORY
        .error("out of memory for state that cannot move to disk")
        .detail(
            "That is a query on tables that are not copied, the change for an embedded"
                + " subscriber, or the errors of a view's rows. With all other state it may hold "
                + (ceiling >> 20)
                + " MB.")
        .hint("Raise --memory, drop a large view, or filter rows earlier.");
  }
}
