package io.serai.maintenance.window;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.WindowCall;
import java.util.List;

/** {@code lag} and {@code lead}. A change touches the rows within the greatest offset of it. */
final class Neighbour implements WindowFunction {
  private static final int ABSENT = -1;

  private final Cursor cursor;
  private final int direction;
  private final int value;
  private final int offset;
  private final int fallback;

  /** How far back and ahead any row has looked. */
  private long back;

  private long ahead;

  Neighbour(WindowCall call, Cursor cursor) {
    List<Integer> arguments = call.arguments();
    this.cursor = cursor;
    this.direction = call.function() == WindowCall.Function.LAG ? -1 : 1;
    this.value = arguments.get(0);
    this.offset = arguments.size() > 1 ? arguments.get(1) : ABSENT;
    this.fallback = arguments.size() > 2 ? arguments.get(2) : ABSENT;
  }

  @Override
  public void appendResult(Column out) {
    Records rows = cursor.records();
    if (offset != ABSENT && rows.isNull(cursor.node(), offset)) {
      out.appendNull();
      return;
    }
    long distance = direction * (offset == ABSENT ? 1 : rows.word(cursor.node(), offset));
    back = Math.max(back, -distance);
    ahead = Math.max(ahead, distance);
    int other = cursor.nodeAt(cursor.position() + distance);
    if (other != NONE) {
      rows.appendTo(other, value, out);
    } else if (fallback != ABSENT) {
      rows.appendTo(cursor.node(), fallback, out);
    } else {
      out.appendNull();
    }
  }

  @Override
  public void markChanged(Gap gap, Marks marks) {
    if (gap.followsChange()) {
      marks.mark(gap.from, Math.min(gap.to, gap.changeBefore + back));
    }
    if (gap.precedesChange()) {
      marks.mark(Math.max(gap.from, gap.changeAfter - ahead), gap.to);
    }
  }
}
