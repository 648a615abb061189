package io.serai.maintenance.window;

import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.plan.WindowCall.Function;

/** {@code first_value}, {@code last_value} and {@code nth_value}. */
final class FrameValue implements FrameFunction {
  private final WindowCall call;
  private final Cursor cursor;

  /**
   * The least and the greatest n that any row has asked {@code nth_value} for; NULL counts as 0.
   */
  private long leastNth = Long.MAX_VALUE;

  private long greatestNth = Long.MIN_VALUE;

  FrameValue(WindowCall call, Cursor cursor) {
    this.call = call;
    this.cursor = cursor;
  }

  @Override
  public void appendResult(Runs frame, Column out) {
    long index = call.function() == Function.LAST_VALUE ? frame.size() - 1 : nth() - 1;
    long position = frame.positionOf(index);
    if (position < 0) {
      out.appendNull();
    } else {
      cursor.records().appendTo(cursor.nodeAt(position), call.arguments().get(0), out);
    }
  }

  @Override
  public boolean isOfFrameAlone() {
    return leastNth >= greatestNth;
  }

  @Override
  public boolean settles() {
    return isOfFrameAlone();
  }

  @Override
  public long margin() {
    return Math.max(1, greatestNth);
  }

  private long nth() {
    if (call.function() == Function.FIRST_VALUE) {
      return 1;
    }
    Records rows = cursor.records();
    int column = call.arguments().get(1);
    long nth = rows.word(cursor.node(), column);
    leastNth = Math.min(leastNth, nth);
    greatestNth = Math.max(greatestNth, nth);
    if (nth <= 0 && !rows.isNull(cursor.node(), column)) {
      throw SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE_FUNCTION.error(
          "argument of nth_value must be greater than zero");
    }
    return nth;
  }
}
