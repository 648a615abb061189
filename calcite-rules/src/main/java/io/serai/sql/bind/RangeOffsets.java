package io.serai.sql.bind;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Intervals;
import io.serai.core.value.Value;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The arithmetic of {@code RANGE offset PRECEDING} and {@code FOLLOWING} for one type of sort key.
 * Expressions are over a row that holds just that key.
 */
record RangeOffsets(Context context, Type sortKey) {
  private static final String UNSUPPORTED =
      "RANGE with offset PRECEDING/FOLLOWING is not supported for column type ";

  /** The end of a short month, plus the greatest change that a time zone's clocks have made. */
  private static final long CALENDAR_SLACK = TimeUnit.DAYS.toMicros(2);

  /** The offset, in the type that the key takes. */
  Expr coerce(Operand offset) {
    Type given = offset.type();
    Type wanted =
        switch (sortKey.kind()) {
          case SMALLINT, INTEGER, BIGINT -> given == null ? sortKey : Type.BIGINT;
          case NUMERIC -> Type.NUMERIC;
          case REAL, DOUBLE -> Type.DOUBLE;
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> Type.INTERVAL;
          default -> throw unsupported("", offset);
        };
    if (given != null && Functions.cast(given, wanted, Coercion.IMPLICIT) == null) {
      throw unsupported(" and offset type " + Coercions.nameOf(given), offset)
          .hint("Cast the offset value to an appropriate type.");
    }
    return context.coercions().implicit(offset, wanted);
  }

  /** The key, in a type that its limit fits too. */
  Expr key(Value offset) {
    Type type =
        switch (sortKey.kind()) {
          case SMALLINT, INTEGER -> offset.word() < Long.MAX_VALUE / 2 ? Type.BIGINT : Type.NUMERIC;
          case BIGINT -> Type.NUMERIC;
          case REAL -> Type.DOUBLE;
          case DATE -> Type.TIMESTAMP;
          case TIME -> Type.INTERVAL;
          default -> sortKey;
        };
    return context.coercions().explicit(operand(new Expr.Input(0, sortKey)), type, 0);
  }

  /**
   * The key plus or minus the offset.
   *
   * @param isUpper whether the frame holds the keys up to this limit, rather than from it on
   */
  Expr limit(Value given, boolean adds, boolean isUpper) {
    Expr offset = new Expr.Literal(sortKey.kind() == Kind.TIME ? withoutDays(given) : given);
    Type type = offset.type();
    if (holds("<", offset, "0") || (mayBeInfinite(type) && holds("=", offset, "NaN"))) {
      throw SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE.error(
          "invalid preceding or following size in window function");
    }
    Expr key = key(given);
    Expr limit = call(adds ? "+" : "-", key, operand(offset));
    if (!mayBeInfinite(type) || !holds("=", offset, "Infinity")) {
      return limit;
    }
    // Infinity less infinity bounds nothing.
    Expr cancels = call("=", key, text(adds ? "-Infinity" : "Infinity"));
    Expr open =
        context.coercions().implicit(text(isUpper ? "Infinity" : "-Infinity"), limit.type());
    return new Expr.Special(Expr.Form.CASE, List.of(cancels, open, limit), limit.type());
  }

  /** See {@link io.serai.sql.plan.Frame.Range}. */
  long slack(Value offset) {
    if (sortKey.kind() != Kind.TIMESTAMP && sortKey.kind() != Kind.TIMESTAMPTZ) {
      return 0;
    }
    boolean daysVary =
        sortKey.kind() == Kind.TIMESTAMPTZ && !context.zone().getRules().isFixedOffset();
    boolean isUneven =
        Intervals.months(offset.word(), offset.heap()) != 0
            || (daysVary && Intervals.days(offset.word(), offset.heap()) != 0);
    return isUneven ? CALENDAR_SLACK : 0;
  }

  private static Value withoutDays(Value interval) {
    Heap heap = new Heap();
    long micros = Intervals.micros(interval.word(), interval.heap());
    return Value.of(Type.INTERVAL, Intervals.of(0, 0, micros, heap), heap);
  }

  private static boolean mayBeInfinite(Type type) {
    return type.kind() == Kind.NUMERIC || type.kind().isFloat();
  }

  private boolean holds(String comparison, Expr constant, String other) {
    return Constants.evaluate(call(comparison, constant, text(other))).equals(Value.TRUE);
  }

  private Expr call(String operator, Expr left, Operand right) {
    return context.coercions().call(operator, List.of(operand(left), right), 0);
  }

  private SeraiException unsupported(String more, Operand offset) {
    return SqlState.FEATURE_NOT_SUPPORTED
        .error(UNSUPPORTED + Coercions.nameOf(sortKey) + more)
        .at(offset.position());
  }

  private static Operand operand(Expr expr) {
    return new Operand.Typed(expr, 0);
  }

  private static Operand text(String text) {
    return new Operand.Text(text, 0);
  }
}
