package io.serai.sql.algebra;

import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate functions. Each passes over a row whose first argument is NULL. Over no rows, a
 * count is 0 and all others are NULL.
 *
 * <p>The engine computes those that {@link io.serai.sql.plan.AggregateCall.Function} names, and the
 * planner reduces the rest to them.
 */
public enum Aggregation {
  COUNT,
  SUM,
  MIN,
  MAX,
  PRODUCT_SUM,
  EXACT_SUM,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  STRING_AGG,
  ARRAY_AGG,
  PERCENTILE_CONT,
  PERCENTILE_DISC,

  AVG,
  MODE,
  BOOL_AND,
  BOOL_OR,
  VAR_POP,
  VAR_SAMP,
  STDDEV_POP,
  STDDEV_SAMP,

  /** This and the next eight take y, which is NULL wherever x is, and then x. */
  CORR,
  COVAR_POP,
  COVAR_SAMP,
  REGR_SXX,
  REGR_SXY,
  REGR_SYY,
  REGR_SLOPE,
  REGR_INTERCEPT,
  REGR_R2,

  /** Takes an element's JSON text and the separator before it. Gives json or jsonb. */
  JSON_AGG,

  /** Takes a member's JSON text and the separator before it. Gives json or jsonb. */
  JSON_OBJECT_AGG,

  /** SQL's GROUPING, which only a node of grouping sets has. */
  GROUPING;

  public static Aggregation of(AggregateCall call) {
    return ((Function) call.getAggregation()).aggregation;
  }

  /** The order in which a call takes its rows, by positions in its list of arguments. */
  public static List<SortKey> orderOf(AggregateCall call) {
    return ((Function) call.getAggregation()).order;
  }

  /**
   * PostgreSQL's result type for one argument of this type; null if the function does not take just
   * that.
   */
  public @Nullable Type resultOf(Type argument) {
    return switch (this) {
      case COUNT -> Type.BIGINT;
      case SUM ->
          switch (argument.kind()) {
            case SMALLINT, INTEGER -> Type.BIGINT;
            case BIGINT, NUMERIC -> Type.NUMERIC;
            case REAL, DOUBLE, INTERVAL -> argument.withoutModifiers();
            default -> null;
          };
      case AVG, VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP ->
          switch (argument.kind()) {
            case SMALLINT, INTEGER, BIGINT, NUMERIC -> Type.NUMERIC;
            case REAL, DOUBLE -> Type.DOUBLE;
            case INTERVAL -> this == AVG ? Type.INTERVAL : null;
            default -> null;
          };
      case MIN, MAX ->
          switch (argument.kind()) {
            case BOOLEAN, BYTEA, UUID, JSON, JSONB, VARCHAR, RECORD -> null;
            default -> argument.withoutModifiers();
          };
      case BOOL_AND, BOOL_OR -> argument.equals(Type.BOOLEAN) ? argument : null;
      case BIT_AND, BIT_OR, BIT_XOR -> argument.kind().isInteger() ? argument : null;
      default -> null;
    };
  }

  /**
   * A call over the columns of an Aggregate's input.
   *
   * @param arguments their positions; none for {@code count(*)}
   * @param order by positions in the list of arguments
   */
  public AggregateCall call(
      List<Integer> arguments, boolean distinct, List<SortKey> order, Type result) {
    return AggregateCall.create(
        new Function(this, order, result),
        distinct,
        false,
        false,
        List.of(),
        arguments,
        -1,
        null,
        RelCollations.EMPTY,
        RelTypes.of(result),
        toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Holds the order, so that whatever moves a call's arguments moves its sort keys too. */
  private static final class Function extends SqlAggFunction {
    private final Aggregation aggregation;
    private final List<SortKey> order;
    private final Type result;

    Function(Aggregation aggregation, List<SortKey> order, Type result) {
      super(
          aggregation.name(),
          null,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(factory -> RelTypes.of(result)),
          null,
          null,
          SqlFunctionCategory.NUMERIC,
          false,
          false,
          Optionality.FORBIDDEN);
      this.aggregation = aggregation;
      this.order = List.copyOf(order);
      this.result = result;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Function that
          && aggregation == that.aggregation
          && order.equals(that.order)
          && result.equals(that.result);
    }

    @Override
    public int hashCode() {
      return Objects.hash(aggregation.name(), order);
    }
  }
}
