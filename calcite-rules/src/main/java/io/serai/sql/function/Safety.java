package io.serai.sql.function;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.core.value.Numerics;
import io.serai.core.value.Value;
import io.serai.sql.function.regex.Patterns;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.function.Predicate;

/**
 * Proves from its operands that a call of a fallible routine cannot fail, which frees the planner
 * to move it. A deferred constant is taken to be harmless, and each run checks that it is.
 */
final class Safety {
  private static final long UNBOUNDED = Integer.MAX_VALUE;

  private Safety() {}

  static Expr.Call prove(Expr.Call call) {
    return call.routine().canFail() && isSafe(call) ? Exprs.infallible(call) : call;
  }

  /** Whether what was proved of a call holds with values in place of its deferred constants. */
  static boolean staysSafe(Expr.Call planned, Expr.Call resolved) {
    return planned.routine().canFail() || !isSafe(planned) || isSafe(resolved);
  }

  /** How many digits a number can have before its point. */
  static long integerDigits(Type type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      case NUMERIC ->
          type.precision() == Type.UNLIMITED ? UNBOUNDED : type.precision() - type.scale();
      default -> UNBOUNDED;
    };
  }

  private static boolean isSafe(Expr.Call call) {
    List<Expr> operands = call.operands();
    Expr last = operands.get(operands.size() - 1);
    boolean numeric = call.type().kind() == Kind.NUMERIC;
    return switch (call.routine().name()) {
      case "+", "-", "*", "round", "ceil", "ceiling", "floor" -> numeric && isBounded(call);
      case "%", "mod" -> isNonzero(last);
      case "/" ->
          numeric
              ? isBounded(call)
              : call.type().kind().isInteger()
                  && holds(last, divisor -> divisor.word() != 0 && divisor.word() != -1);
      case "~~", "!~~", "~~*", "!~~*" -> holds(last, pattern -> !pattern.toString().endsWith("\\"));
      case "~", "!~", "~*", "!~*" -> holds(last, pattern -> Patterns.isSafe(pattern.toString()));
      case "substring", "substr" ->
          last.type().kind().isInteger() && holds(last, count -> count.word() >= 0);
      case "->>", "#>>", "jsonb_extract_path_text" -> operands.get(0).type().kind() == Kind.JSONB;
      case "extract" -> takesEarliest(call);
      // A date must become a timestamp first, and a zone may move an instant out of range.
      case "date_part" -> last.type().kind() != Kind.DATE && takesEarliest(call);
      case "date_trunc" -> call.type().kind() != Kind.TIMESTAMPTZ && takesEarliest(call);
      default -> false;
    };
  }

  /** Whether the field is a constant that suits the earliest value, and so suits them all. */
  private static boolean takesEarliest(Expr.Call call) {
    Type type = call.operands().get(1).type();
    Heap heap = new Heap();
    long earliest =
        switch (type.kind()) {
          case INTERVAL -> Intervals.of(0, 0, 0, heap);
          case TIMESTAMP -> -Dates.JULIAN_DAYS * Dates.MICROS_PER_DAY;
          default -> 0;
        };
    Expr sample = new Expr.Literal(Value.of(type, earliest, heap));
    return holds(
        call.operands().get(0),
        field ->
            Constants.valueOf(
                    Constants.withOperands(call, List.of(new Expr.Literal(field), sample)))
                != null);
  }

  private static boolean isBounded(Expr number) {
    return integerDigits(number) <= Numerics.MAX_INTEGER_DIGITS;
  }

  private static long integerDigits(Expr expr) {
    Expr number = Exprs.unlabelled(expr);
    if (number instanceof Expr.Constant && number.type().kind() == Kind.NUMERIC) {
      return number instanceof Expr.Literal literal ? literal.value().toString().length() : 0;
    }
    long declared = Math.max(0, integerDigits(number.type()));
    if (declared < UNBOUNDED
        || number.type().kind() != Kind.NUMERIC
        || !(number instanceof Expr.Call call)) {
      return declared;
    }
    List<Expr> operands = call.operands();
    return switch (call.routine().name()) {
      case "+", "-" -> operands.stream().mapToLong(Safety::integerDigits).max().orElseThrow() + 1;
      case "*" -> integerDigits(operands.get(0)) + integerDigits(operands.get(1));
      case "/" ->
          isNonzero(operands.get(1))
              ? integerDigits(operands.get(0)) + Numerics.MAX_SCALE
              : UNBOUNDED;
      case Routine.CAST, "abs", "round", "trunc", "ceil", "ceiling", "floor" ->
          integerDigits(operands.get(0)) + 1;
      default -> UNBOUNDED;
    };
  }

  private static boolean isNonzero(Expr number) {
    return holds(number, value -> value.toString().chars().anyMatch(c -> c >= '1' && c <= '9'));
  }

  private static boolean holds(Expr expr, Predicate<Value> test) {
    return Exprs.unlabelled(expr) instanceof Expr.Constant constant
        && (constant instanceof Expr.Deferred || test.test(constant.value()));
  }
}
