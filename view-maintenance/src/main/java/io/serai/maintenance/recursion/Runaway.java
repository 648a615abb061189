package io.serai.maintenance.recursion;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Tells a recursion that will not end, before it fills the disk. The verdict on a depth rests only
 * on the rows at lesser ones, so a view that was built step by step gets that of a new one.
 */
final class Runaway {
  private static final int MAX_DEPTH = 1_000_000;
  private static final int FREE_DEPTH = 1_000;
  private static final int MAX_DEEP_MEGABYTES = 64;

  /** Copies take no memory, but in a cycle with branches they soon cannot be counted. */
  private static final long MAX_BYTES_AT_A_DEPTH = 1L << 40;

  private static final String REMEDY =
      "If the data has a cycle, remove it, stop at a row that was visited, or use UNION without a"
          + " counter or a path. Otherwise add a condition that ends the recursion.";

  static final Problem PROBLEM =
      SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("the recursion of a WITH query does not end")
          .detail(
              "It may take %d rounds, and make %d MB of rows after round %d."
                  .formatted(MAX_DEPTH, MAX_DEEP_MEGABYTES, FREE_DEPTH))
          .hint(REMEDY)
          .problem();

  private final LongArrayList bytesByDepth = new LongArrayList();

  /** The bytes of all rows past the free depth. */
  private long deepBytes;

  /** How far this step has added those up, and to what. */
  private int summedUpTo;

  private long summed;

  static SeraiException outOfRoom(SeraiException cause) {
    return cause
        .state()
        .error("out of room in the recursion of a WITH query, which may never end")
        .detail("The cause: " + cause.problem().message() + ".")
        .hint(REMEDY + " If it does end, raise temp_file_limit or --memory.")
        .causedBy(cause);
  }

  void startStep() {
    summedUpTo = FREE_DEPTH;
    summed = 0;
  }

  /** Takes changes that all have one depth. */
  void count(Batch rows) {
    long bytes = 0;
    for (int row = 0; row < rows.size(); row++) {
      bytes += rows.weight(row) * bytesOf(rows, row);
    }
    int depth = (int) rows.column(rows.width() - 1).word(0);
    while (bytesByDepth.size() <= depth) {
      bytesByDepth.add(0);
    }
    bytesByDepth.set(depth, bytesByDepth.getLong(depth) + bytes);
    deepBytes += depth >= FREE_DEPTH ? bytes : 0;
  }

  /** Whether the rows of a depth may be followed. Within a step, depths are asked in order. */
  boolean allows(int depth) {
    long limit = (long) MAX_DEEP_MEGABYTES << 20;
    return depth <= MAX_DEPTH
        && Long.compareUnsigned(bytesAt(depth - 1), MAX_BYTES_AT_A_DEPTH) <= 0
        && (deepBytes <= limit || deepBytesBelow(depth) <= limit);
  }

  private long deepBytesBelow(int depth) {
    for (; summedUpTo < depth; summedUpTo++) {
      summed += bytesAt(summedUpTo);
    }
    return summed;
  }

  private long bytesAt(int depth) {
    return depth >= 0 && depth < bytesByDepth.size() ? bytesByDepth.getLong(depth) : 0;
  }

  private static long bytesOf(Batch rows, int row) {
    long bytes = (long) Long.BYTES * rows.width();
    for (Column column : rows.columns()) {
      if (column.isVariableWidth() && Words.inHeap(column.word(row))) {
        bytes += Words.length(column.word(row));
      }
    }
    return bytes;
  }
}
