package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Closes the gaps that a selection leaves in a batch's columns. Where few rows are left out, the
 * runs between them are copied whole.
 */
final class Packing {
  /** Copying a run costs about as much as moving so many rows one by one. */
  private static final int LONG_RUN = 16;

  /** For each run, the index in the selection at which it ends. None if rows move one by one. */
  private final IntArrayList ends = new IntArrayList(0);

  private Rows rows = new Rows();

  /** Takes some of so many rows, at least one. */
  void start(Rows selected, int size) {
    rows = selected;
    ends.clear();
    int count = selected.count();
    if (count == size || count < LONG_RUN * (1L + size - count)) {
      return;
    }
    int[] positions = selected.positions();
    for (int i = 1; i < count; i++) {
      if (positions[i] != positions[i - 1] + 1) {
        ends.add(i);
      }
    }
    ends.add(count);
  }

  int count() {
    return rows.count();
  }

  /** Fills a column, which borrows the other's heap. */
  void pack(Column from, Column to) {
    if (from.hasNulls()) {
      to.gather(from, rows.positions(), rows.count());
    } else {
      pack(from.words(), to.reset(rows.count(), from.heap()));
    }
  }

  void pack(long[] from, long[] to) {
    int[] positions = rows.positions();
    int done = 0;
    for (int run = 0; run < ends.size(); run++) {
      System.arraycopy(from, positions[done], to, done, ends.getInt(run) - done);
      done = ends.getInt(run);
    }
    for (int i = done, count = rows.count(); i < count; i++) {
      to[i] = from[positions[i]];
    }
  }
}
