package io.serai.maintenance.window;

/**
 * The positions in a frame, as three runs in order: before what EXCLUDE leaves out, the current row
 * if only its ties are left out, and after. Any may be empty.
 */
final class Runs {
  static final int COUNT = 3;

  private final long[] starts = new long[COUNT];
  private final long[] ends = new long[COUNT];

  long start(int run) {
    return starts[run];
  }

  long end(int run) {
    return ends[run];
  }

  long size() {
    return ends[0] - starts[0] + ends[1] - starts[1] + ends[2] - starts[2];
  }

  /** The position of the frame's row with an index, from zero; -1 if there is none. */
  long positionOf(long index) {
    long rest = index;
    for (int run = 0; run < COUNT && rest >= 0; run++) {
      if (rest < ends[run] - starts[run]) {
        return starts[run] + rest;
      }
      rest -= ends[run] - starts[run];
    }
    return -1;
  }

  void set(int run, long start, long end) {
    starts[run] = start;
    ends[run] = Math.max(start, end);
  }

  void set(Runs other) {
    System.arraycopy(other.starts, 0, starts, 0, COUNT);
    System.arraycopy(other.ends, 0, ends, 0, COUNT);
  }

  void clear() {
    for (int run = 0; run < COUNT; run++) {
      set(run, 0, 0);
    }
  }
}
