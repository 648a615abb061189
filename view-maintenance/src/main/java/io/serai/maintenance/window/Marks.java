package io.serai.maintenance.window;

/** Takes the rows whose results are to be computed again. */
interface Marks {
  /** Marks the positions {@code from} (inclusive) to {@code to} (exclusive), if there are any. */
  void mark(long from, long to);

  /**
   * Whether the function that asks gives a row of the gap the result that it had. An error counts
   * as another result. Moves the cursor there.
   */
  boolean isUnchanged(long position);

  /** Marks rows of which all have changed or none, as far as it takes one of them to tell. */
  default void markAlike(long from, long to) {
    if (to - from == 1 || (from < to && !isUnchanged(from))) {
      mark(from, to);
    }
  }
}
