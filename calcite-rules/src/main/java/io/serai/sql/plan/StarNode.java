package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a Startable, which stands at the root and keeps no state. To put its rows in order,
 * only the fact's columns are sorted, and the dimensions' are joined to them afterwards.
 *
 * @param input gives its rows
 * @param fact the id of the fact table
 * @param facts the scan that {@code widen} has replaced, unless the plan reads that table again
 * @param order the positions of the columns that its rows lie in the order of
 * @param narrow gives the columns that {@code widen} scans, and then those of the order
 * @param widen gives its rows from those, which it scans as {@link #NARROW}
 * @param isDistinct whether no two of its rows can be equal
 */
public record StarNode(
    PlanNode input,
    long fact,
    PlanNode.@Nullable Scan facts,
    List<Integer> order,
    PlanNode narrow,
    PlanNode widen,
    boolean isDistinct)
    implements PlanNode.Unary {
  /** No relation has this id. */
  public static final long NARROW = Long.MIN_VALUE;

  @Override
  public List<?> parameters() {
    return List.of(order, isDistinct);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new StarNode(inputs.get(0), fact, facts, order, narrow, widen, isDistinct);
  }
}
