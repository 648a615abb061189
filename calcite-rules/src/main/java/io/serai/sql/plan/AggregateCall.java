package io.serai.sql.plan;

import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over the non-null values of a column. The planner builds the others from these.
 *
 * @param argument a position in the input; null for {@code count(*)}
 * @param distinct whether each representation counts once
 */
public record AggregateCall(
    Function function, @Nullable Integer argument, boolean distinct, Type type) {

  /** Over no values, a count is 0 and the others are NULL. */
  public enum Function {
    COUNT,
    /**
     * Of integers, numerics, floats or intervals, with PostgreSQL's result type; or of partial sums
     * and counts, with theirs.
     */
    SUM,
    /** Of any type with an order. */
    MIN,
    MAX
  }
}
