package io.serai.maintenance.window;

import io.serai.core.column.Column;
import io.serai.sql.plan.WindowCall.Function;

/**
 * {@code row_number}, {@code rank}, {@code dense_rank}, {@code percent_rank}, {@code cume_dist}.
 */
record Ranking(Function function, Cursor cursor) implements WindowFunction {
  @Override
  public void appendResult(Column out) {
    out.append(
        switch (function) {
          case ROW_NUMBER -> cursor.position() + 1;
          case RANK -> cursor.peersStart() + 1;
          case DENSE_RANK -> cursor.group() + 1;
          case PERCENT_RANK -> share(cursor.peersStart(), Math.max(1, cursor.size() - 1));
          default -> share(cursor.peersEnd(), cursor.size());
        });
  }

  /** The groups of peers at a gap's ends may reach out of it. Those between them move as one. */
  @Override
  public void markChanged(Gap gap, Marks marks) {
    if (function == Function.ROW_NUMBER) {
      marks.mark(gap.from, gap.shift == 0 ? gap.from : gap.to);
      return;
    }
    cursor.moveTo(gap.from);
    long middle = Math.min(gap.to, cursor.peersEnd());
    cursor.moveTo(gap.to - 1);
    long last = Math.max(middle, cursor.peersStart());
    marks.markAlike(gap.from, middle);
    if (function.isRank() || gap.growth == 0) {
      marks.markAlike(middle, last);
    } else {
      marks.mark(middle, last);
    }
    marks.markAlike(last, gap.to);
  }

  private static long share(long part, long whole) {
    return Double.doubleToLongBits((double) part / whole);
  }
}
