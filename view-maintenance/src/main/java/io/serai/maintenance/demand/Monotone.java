package io.serai.maintenance.demand;

import com.google.common.math.LongMath;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the range of a column that gives a range of an expression, such as {@code day + 7} or
 * {@code date_trunc('hour', at)}, which never falls as the column rises. It searches by halving, so
 * it needs no function's inverse.
 */
final class Monotone {
  private static final Set<Kind> MOMENTS = Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);
  private static final Set<String> RISING_FIELDS = Set.of("epoch", "year");

  /** More than a change of a zone's offset, or the end of a month, can put a value out of order. */
  private static final long DISORDER_DAYS = 4;

  /** The calls, from the innermost. Each has one operand that is not a constant. */
  private final List<Expr> calls;

  private final Expr.Input column;

  private Monotone(List<Expr> calls, Expr.Input column) {
    this.calls = calls;
    this.column = column;
  }

  /**
   * A range of the column that holds every row whose result is in the given one, if any is known.
   */
  static @Nullable Range undo(Expr expr, Range result) {
    List<Expr> calls = new ArrayList<>();
    Expr inner = expr;
    while (inner != null && !(inner instanceof Expr.Input)) {
      calls.add(0, inner);
      inner = risingOperand(inner);
    }
    if (!(inner instanceof Expr.Input column) || !isCounted(column.type().kind())) {
      return null;
    }
    Monotone function = new Monotone(calls, column);
    return function.results(0).size() <= calls.size()
        ? null
        : new Range(
            column.position(),
            column.type(),
            function.end(result.low(), -1),
            function.end(result.high(), 1));
  }

  private static boolean isCounted(Kind kind) {
    return kind.isInteger() || MOMENTS.contains(kind);
  }

  private static @Nullable Expr risingOperand(Expr expr) {
    List<Expr> variables =
        expr.operands().stream().filter(it -> !(it instanceof Expr.Literal)).toList();
    if (variables.size() != 1) {
      return null;
    }
    Expr operand = variables.get(0);
    Kind from = operand.type().kind();
    Kind to = expr.type().kind();
    boolean isFirst = expr.operands().get(0).equals(operand);
    boolean rises =
        switch (nameOf(expr)) {
          case Routine.CAST, "widen" ->
              MOMENTS.contains(from) ? MOMENTS.contains(to) : isNumber(from) && isNumber(to);
          case "+" -> to != Kind.TIME;
          case "-" -> to != Kind.TIME && isFirst && expr.operands().size() == 2;
          case "date_trunc" -> MOMENTS.contains(from) && expr.operands().size() == 2;
          case "extract", "date_part" ->
              !isFirst && MOMENTS.contains(from) && RISING_FIELDS.contains(firstValue(expr));
          default -> false;
        };
    return rises ? operand : null;
  }

  private static String nameOf(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return call.routine().name();
    }
    return expr instanceof Expr.Special special && special.form() == Expr.Form.RELABEL
        ? Routine.CAST
        : "";
  }

  private static String firstValue(Expr call) {
    return ((Expr.Literal) call.operands().get(0)).value().toString();
  }

  private static boolean isNumber(Kind kind) {
    return kind.isInteger() || kind.isFloat() || kind == Kind.NUMERIC;
  }

  /**
   * The furthest value on one side, −1 or 1, whose result is not beyond an end; null if unknown.
   */
  private @Nullable Value end(@Nullable Value end, int side) {
    if (end == null) {
      return null;
    }
    long outside = side * reach();
    long inside = -outside;
    if (isBeyond(inside, end, side) || !isBeyond(outside, end, side)) {
      return null;
    }
    while (inside + side != outside) {
      long middle = LongMath.mean(inside, outside);
      if (isBeyond(middle, end, side)) {
        outside = middle;
      } else {
        inside = middle;
      }
    }
    List<Value> results = results(inside);
    if (results.size() <= calls.size() || results(outside).size() <= calls.size()) {
      // The search has ended where the calls overflow, and infinities lie further out.
      return null;
    }
    long disorders = 0;
    boolean isShifted = MOMENTS.contains(column.type().kind());
    for (int i = 0; i < calls.size(); i++) {
      if (isOutOfOrder(calls.get(i), results.get(i), results.get(i + 1))) {
        if (!isShifted) {
          return null;
        }
        disorders++;
      }
      isShifted &=
          MOMENTS.contains(calls.get(i).type().kind())
              && !nameOf(calls.get(i)).equals("date_trunc");
    }
    return Value.of(column.type(), inside + side * disorders * DISORDER_DAYS * day(column.type()));
  }

  /** How far from zero the search goes: to about the year 100 for moments. */
  private long reach() {
    return switch (column.type().kind()) {
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case BIGINT -> Long.MAX_VALUE;
      default -> 700_000 * day(column.type());
    };
  }

  private static long day(Type moment) {
    return moment.kind() == Kind.DATE ? 1 : Dates.MICROS_PER_DAY;
  }

  private boolean isBeyond(long word, Value end, int side) {
    List<Value> results = results(word);
    if (results.size() <= calls.size()) {
      return Long.signum(word) == side;
    }
    Value result = results.get(calls.size());
    Ordering order = Ordering.of(result.type());
    return Integer.signum(order.compare(result.word(), result.heap(), end.word(), end.heap()))
        == side;
  }

  /** The column's value, and then the result of each call up to one that has none. */
  private List<Value> results(long word) {
    List<Value> results = new ArrayList<>(List.of(Value.of(column.type(), word)));
    for (Expr call : calls) {
      Expr given = new Expr.Literal(results.get(results.size() - 1));
      List<Expr> operands =
          call.operands().stream().map(it -> it instanceof Expr.Literal ? it : given).toList();
      try {
        Value result = Constants.evaluate(Constants.withOperands(call, operands));
        if (result.isNull()) {
          break;
        }
        results.add(result);
      } catch (SeraiException overflow) {
        break;
      }
    }
    return results;
  }

  /** Whether, about here, a call may give a lesser result for a greater operand. */
  private static boolean isOutOfOrder(Expr expr, Value operand, Value result) {
    if (!(expr instanceof Expr.Call call)) {
      return false;
    }
    ZoneId zone = call.routine().zone();
    return isNearTransition(operand, zone)
        || isNearTransition(result, zone)
        || (MOMENTS.contains(call.type().kind())
            && call.operands().stream().anyMatch(Monotone::hasMonths));
  }

  private static boolean hasMonths(Expr operand) {
    return operand instanceof Expr.Literal span
        && span.type().kind() == Kind.INTERVAL
        && Intervals.months(span.value().word(), span.value().heap()) != 0;
  }

  private static boolean isNearTransition(Value value, ZoneId zone) {
    if (!MOMENTS.contains(value.type().kind())) {
      return false;
    }
    long days = Math.floorDiv(value.word(), day(value.type()));
    if (!Dates.isFinite(value.word()) || !Dates.isNearTimestamps(days)) {
      return true;
    }
    Instant midnight = Dates.toInstant(days * Dates.MICROS_PER_DAY);
    Duration margin = Duration.ofDays(DISORDER_DAYS);
    var next = zone.getRules().nextTransition(midnight.minus(margin));
    return next != null && next.getInstant().isBefore(midnight.plus(margin));
  }
}
