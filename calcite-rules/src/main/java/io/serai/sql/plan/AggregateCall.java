package io.serai.sql.plan;

import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;

/**
 * One aggregate over the rows whose first argument is not NULL. The planner builds the others from
 * these.
 *
 * @param arguments positions in the input: those that the function takes, then any that only sort
 * @param distinct whether each representation counts once or, with an order, each run of ties
 * @param order by positions in the list of arguments; empty if the function has no use for one
 */
public record AggregateCall(
    Function function, List<Integer> arguments, boolean distinct, List<SortKey> order, Type type) {

  /** A call that takes its rows in any order. */
  public AggregateCall(Function function, List<Integer> arguments, boolean distinct, Type type) {
    this(function, arguments, distinct, List.of(), type);
  }

  /** Over no values, a count is 0 and the others are NULL. */
  public enum Function {
    /** Of all rows, if it has no argument. */
    COUNT,
    /**
     * Of integers, numerics, floats or intervals, with PostgreSQL's result type; or of partial sums
     * and counts, with theirs.
     */
    SUM,
    /** Of any type with an order. */
    MIN,
    MAX,
    /** The exact sum of the products of two floats, as a numeric; NaN if any is not finite. */
    PRODUCT_SUM,

    /** Takes numerics that hold floats or intervals exactly, and gives what SUM of those would. */
    EXACT_SUM,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    /** Takes a string and the delimiter before it. */
    STRING_AGG,
    /** Takes anything that is not NULL, and then an element, which may be. */
    ARRAY_AGG,
    /** Takes a value, and a fraction or an array of them that is NULL or the same for all rows. */
    PERCENTILE_CONT,
    PERCENTILE_DISC;

    /** Whether its result lists its rows, in the order in which it takes them. */
    public boolean followsOrder() {
      return this == STRING_AGG || this == ARRAY_AGG;
    }
  }
}
