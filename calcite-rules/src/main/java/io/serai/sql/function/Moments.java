package io.serai.sql.function;

import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds all that depends on the time alone into one {@link Expr.Moment}. */
public final class Moments {
  /** {@code now()}. */
  public static final Expr.Moment NOW = new Expr.Moment(new Expr.Input(0, Type.TIMESTAMPTZ));

  /** Any time that is not round. */
  private static final long SAMPLE = 777_777_777_777_777L;

  private Moments() {}

  /** Whether it has another value each second, unlike {@code current_date}. */
  public static boolean changesAllTheTime(Expr.Moment moment) {
    Value middle = valueAt(moment, SAMPLE);
    return !Objects.equals(middle, valueAt(moment, SAMPLE - Dates.MICROS_PER_SECOND))
        && !Objects.equals(middle, valueAt(moment, SAMPLE + Dates.MICROS_PER_SECOND));
  }

  /** The moment that a call over moments and literals is; null for any other. */
  static Expr.@Nullable Moment of(Expr call) {
    List<Expr> operands = call.operands();
    if (operands.stream().noneMatch(Expr.Moment.class::isInstance)
        || !operands.stream()
            .allMatch(it -> it instanceof Expr.Moment || it instanceof Expr.Literal)) {
      return null;
    }
    List<Expr> formulas =
        operands.stream().map(it -> it instanceof Expr.Moment own ? own.formula() : it).toList();
    Expr formula = Constants.withOperands(call, formulas);
    if (Deferrals.isTooLarge(formula)) {
      return null;
    }
    // What fails, such as a division by zero, waits for a row to reach it.
    Expr.Moment moment = new Expr.Moment(formula);
    return valueAt(moment, SAMPLE) == null ? null : moment;
  }

  private static @Nullable Value valueAt(Expr.Moment moment, long micros) {
    List<Value> time = List.of(Value.of(Type.TIMESTAMPTZ, micros));
    return Constants.valueOf(Deferrals.substitute(moment.formula(), time));
  }
}
