package io.serai.sql.planner;

import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.function.Supplier;

/** What the engine runs for a query or a view, and how to describe it. */
public final class Plan {
  private final PlanNode root;
  private final Supplier<List<String>> explanation;

  Plan(PlanNode root, Supplier<List<String>> explanation) {
    this.root = root;
    this.explanation = explanation;
  }

  /** Has exactly the query's types. */
  public PlanNode root() {
    return root;
  }

  /** What a view stores of sources that are not copied, each after those that it reads. */
  public List<KeptTable> kept() {
    return List.of();
  }

  /** The lines of EXPLAIN for a query, or of EXPLAIN MAINTENANCE for a view. */
  public List<String> explain() {
    return explanation.get();
  }
}
