package io.serai.core.sink;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;

/**
 * The net change of a view between two of its states, which a target takes in one piece. It may be
 * larger than memory.
 */
public interface Delivery {
  /**
   * The rows of a delivery, in the order in which to apply them. A weight is a number of copies,
   * and is negative for rows that go.
   */
  enum Part {
    /** Rows that go, and whose key does not come back. They have the shape of {@link #before}. */
    DELETED,
    /** The old rows of keys that stay. They have the shape of {@link #before}. */
    REPLACED,
    /** The new rows of keys that stay. */
    UPDATED,
    INSERTED
  }

  /** One more than the last that the target took, unless this one is whole. */
  long number();

  /** The timestamp of the view's state after it, in microseconds since 1970. */
  long timestamp();

  Shape shape();

  /** The shape of the last delivery. Unless this one is whole, only names can differ. */
  Shape before();

  /**
   * Whether {@link Part#INSERTED} is all of the view, and {@link Part#DELETED} all that was
   * delivered earlier. So it is at first, and after a change of the columns, their types or the
   * key.
   */
  boolean isWhole();

  /**
   * Lends out the rows of a part, with equal rows as one. They come in the same order each time,
   * also after a restart.
   */
  void read(Part part, BatchSink sink);

  /** How many copies of each row were delivered before, if this delivery is not whole. */
  long[] copiesBefore(Batch rows);
}
