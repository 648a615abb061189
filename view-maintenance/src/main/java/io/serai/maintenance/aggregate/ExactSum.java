package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.function.number.ExactAddends;

/** {@code sum} of floats or intervals, given as {@link ExactAddends} or as sums of those. */
final class ExactSum implements Accumulator {
  private final NumericSum numerics;
  private final Column total = new Column(Type.NUMERIC, 1);

  ExactSum(Argument argument, Tally tally) {
    this.numerics = new NumericSum(argument, tally);
  }

  @Override
  public void add(Grouping groups, Batch rows) {
    numerics.add(groups, rows);
  }

  @Override
  public void appendResult(int group, Column out) {
    total.clear();
    numerics.appendResult(group, total);
    Kind kind = out.type().kind();
    if (total.isNull(0)) {
      out.appendNull();
    } else if (kind == Kind.INTERVAL) {
      out.append(ExactAddends.toInterval(total.word(0), total.heap(), out.heap()));
    } else {
      double sum = ExactAddends.toFloat(total.word(0), total.heap(), kind == Kind.REAL);
      out.append(Double.doubleToLongBits(sum));
    }
  }
}
