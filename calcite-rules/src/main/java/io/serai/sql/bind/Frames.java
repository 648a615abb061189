package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Window;
import io.serai.sql.syntax.Window.Side;
import java.util.ArrayList;
import java.util.List;

/** Binds one window's ROWS, RANGE or GROUPS clause. */
final class Frames {
  private final ExpressionBinder binder;
  private final Window window;
  private final List<Expr> sortKeys;
  private final List<SortKey> order;
  private final List<Expr> formulas = new ArrayList<>();

  /**
   * A bound frame.
   *
   * @param formulas the columns that the frame reads, over a row that holds just the sort key
   */
  record Bound(Frame frame, List<Expr> formulas) {
    static final Bound PARTITION = new Bound(Frame.PARTITION, List.of());
  }

  Frames(ExpressionBinder binder, Window window, List<Expr> sortKeys, List<SortKey> order) {
    this.binder = binder.in(Clause.FRAME);
    this.window = window;
    this.sortKeys = sortKeys;
    this.order = order;
  }

  Bound bind() {
    Window.Frame frame = window.frame();
    if (frame == null) {
      return new Bound(new Frame(Frame.UNBOUNDED, peers(), Frame.Exclusion.NO_OTHERS), List.of());
    }
    checkSides(frame.start(), frame.end());
    if (frame.unit() == Window.Unit.GROUPS && order.isEmpty()) {
      throw WindowSpecs.refusal("GROUPS mode requires an ORDER BY clause", window);
    }
    Frame.Edge start = edge(frame.unit(), frame.start(), false);
    Frame.Edge end = edge(frame.unit(), frame.end(), true);
    Frame.Exclusion exclusion = Frame.Exclusion.valueOf(frame.exclusion().name());
    return new Bound(new Frame(start, end, exclusion), formulas);
  }

  /** With no ORDER BY, all rows are peers. */
  private Frame.Edge peers() {
    return order.isEmpty() ? Frame.UNBOUNDED : Frame.PEERS;
  }

  private Frame.Edge edge(Window.Unit unit, Window.Bound bound, boolean isEnd) {
    Expression offset = bound.offset();
    if (bound.side() == Side.CURRENT_ROW) {
      return unit == Window.Unit.ROWS ? new Frame.Rows(0) : peers();
    }
    if (offset == null) {
      return Frame.UNBOUNDED;
    }
    boolean follows = bound.side() == Side.FOLLOWING;
    if (unit == Window.Unit.RANGE) {
      return range(offset, follows, isEnd);
    }
    Expr count = binder.coercions().argument(binder.bind(offset), unit.name(), Type.BIGINT);
    long distance = value(count, unit, offset, isEnd).word();
    if (distance < 0) {
      throw SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE.error(
          "frame " + (isEnd ? "ending" : "starting") + " offset must not be negative");
    }
    long signed = follows ? distance : -distance;
    return unit == Window.Unit.ROWS ? new Frame.Rows(signed) : new Frame.Groups(signed);
  }

  private Frame.Edge range(Expression syntax, boolean follows, boolean isEnd) {
    if (order.size() != 1) {
      throw WindowSpecs.refusal(
          "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column", window);
    }
    RangeOffsets offsets = new RangeOffsets(binder.context(), sortKeys.get(0).type());
    Value offset = value(offsets.coerce(binder.bind(syntax)), Window.Unit.RANGE, syntax, isEnd);
    boolean descending = order.get(0).descending();
    formulas.add(offsets.key(offset));
    formulas.add(offsets.limit(offset, follows != descending, isEnd != descending));
    return new Frame.Range(formulas.size() - 2, formulas.size() - 1, offsets.slack(offset));
  }

  private Value value(Expr offset, Window.Unit unit, Expression syntax, boolean isEnd) {
    Value value = Sorting.constant(offset, unit.name(), syntax);
    if (value.isNull() && binder.context().parameters().lackValues()) {
      return Constants.evaluate(
          binder.coercions().implicit(new Operand.Text("0", 0), value.type()));
    }
    if (value.isNull()) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error(
          "frame " + (isEnd ? "ending" : "starting") + " offset must not be null");
    }
    return value;
  }

  private static void checkSides(Window.Bound start, Window.Bound end) {
    if (start.side() == Side.FOLLOWING && start.offset() == null) {
      throw refusal("frame start cannot be UNBOUNDED FOLLOWING", start);
    }
    if (end.side() == Side.PRECEDING && end.offset() == null) {
      throw refusal("frame end cannot be UNBOUNDED PRECEDING", end);
    }
    if (start.side() == Side.CURRENT_ROW && end.side() == Side.PRECEDING) {
      throw refusal("frame starting from current row cannot have preceding rows", end);
    }
    if (start.side() == Side.FOLLOWING && end.side() != Side.FOLLOWING) {
      throw refusal("frame starting from following row cannot have preceding rows", end);
    }
  }

  private static SeraiException refusal(String message, Window.Bound bound) {
    return SqlState.WINDOWING_ERROR.error(message).at(bound.position());
  }
}
