package io.serai.sql.planner;

import io.serai.core.error.SeraiException;
import io.serai.core.table.Statistics;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.function.LongFunction;

/** Turns bound queries into plans. It keeps nothing between calls, so threads may share it. */
public final class Planner {
  private final LongFunction<Statistics> statistics;

  /**
   * @param statistics of a table or a materialized view, by id; asked only when there is a choice
   */
  public Planner(LongFunction<Statistics> statistics) {
    this.statistics = statistics;
  }

  /** A plan for a query that runs once. */
  public Plan planQuery(BoundQuery query) {
    if (query.root() instanceof ConstantRows rows) {
      return new Plan(new PlanNode.Constant(rows.types(), rows.rows()), List::of);
    }
    throw SeraiException.unsupported(query.root().getRelTypeName());
  }

  /** A plan that keeps a view current. Raises 0A000 for what cannot be maintained. */
  public Plan planView(BoundQuery query) {
    return planQuery(query);
  }
}
