package io.serai.sql.planner;

import io.serai.core.remote.Keep;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.function.Supplier;

/** What the engine runs for a query or a view, and how to describe it. */
public final class Plan {
  private final PlanNode root;
  private final List<KeptTable> kept;
  private final Supplier<List<String>> explanation;
  private final Supplier<Footprint> footprint;

  /** For a query that runs once, which stores nothing. */
  Plan(PlanNode root, Supplier<List<String>> explanation) {
    this(root, List.of(), explanation, () -> new Footprint(List.of(), 0));
  }

  Plan(
      PlanNode root,
      List<KeptTable> kept,
      Supplier<List<String>> explanation,
      Supplier<Footprint> footprint) {
    this.root = root;
    this.kept = kept;
    this.footprint = footprint;
    this.explanation = explanation;
  }

  /** Has exactly the query's types. */
  public PlanNode root() {
    return root;
  }

  /** What a view stores of sources that are not copied, each after those that it reads. */
  public List<KeptTable> kept() {
    return kept;
  }

  /** Whether a view follows every change without asking a source. */
  public boolean isSelfMaintainable() {
    return kept.stream().noneMatch(table -> table.keep() == Keep.NOTHING);
  }

  public Footprint footprint() {
    return footprint.get();
  }

  /** The lines of EXPLAIN for a query, or of EXPLAIN MAINTENANCE for a view. */
  public List<String> explain() {
    return explanation.get();
  }
}
