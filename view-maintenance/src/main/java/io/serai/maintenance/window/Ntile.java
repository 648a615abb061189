package io.serai.maintenance.window;

import io.serai.core.column.Column;
import io.serai.core.error.SqlState;

/**
 * {@code ntile}, whose larger buckets come first. A change moves the borders between buckets, and
 * touches only the rows that they pass.
 *
 * @param column holds the number of buckets, which is the same for all rows
 */
record Ntile(int column, Cursor cursor) implements WindowFunction {
  @Override
  public void appendResult(Column out) {
    if (cursor.records().isNull(cursor.node(), column)) {
      out.appendNull();
      return;
    }
    if (buckets() <= 0) {
      throw SqlState.INVALID_ARGUMENT_FOR_NTILE_FUNCTION.error(
          "argument of ntile must be greater than zero");
    }
    out.append(bucket(cursor.position(), cursor.size()) + 1);
  }

  @Override
  public void markChanged(Gap gap, Marks marks) {
    cursor.moveTo(gap.from);
    if (buckets() <= 0 || (gap.shift == 0 && gap.growth == 0)) {
      return;
    }
    long size = cursor.size();
    long oldSize = size - gap.growth;
    if (gap.shift == 0 && Math.max(size, oldSize) <= buckets()) {
      return;
    }
    for (long from = gap.from, to; from < gap.to; from = to) {
      long now = bucket(from, size);
      long before = bucket(from - gap.shift, oldSize);
      to = Math.min(gap.to, Math.min(start(now + 1, size), start(before + 1, oldSize) + gap.shift));
      if (now != before) {
        marks.mark(from, to);
      }
    }
  }

  private long buckets() {
    return cursor.records().word(cursor.node(), column);
  }

  private long bucket(long position, long size) {
    long small = size / buckets();
    long large = size % buckets();
    return position < large * (small + 1) ? position / (small + 1) : (position - large) / small;
  }

  private long start(long bucket, long size) {
    return bucket * (size / buckets()) + Math.min(bucket, size % buckets());
  }
}
