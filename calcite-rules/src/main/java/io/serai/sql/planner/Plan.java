package io.serai.sql.planner;

import io.serai.core.remote.Keep;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.share.JoinUse;
import java.util.List;
import java.util.function.Supplier;

/** What the engine runs for a query or a view, and how to describe it. */
public final class Plan {
  private final PlanNode root;
  private final List<KeptTable> kept;
  private final List<JoinUse> joins;
  private final Supplier<List<String>> explanation;
  private final Supplier<Footprint> footprint;

  /** For a query that runs once, which stores nothing. */
  Plan(PlanNode root, Supplier<List<String>> explanation) {
    this(root, List.of(), List.of(), explanation, () -> new Footprint(List.of(), 0));
  }

  Plan(
      PlanNode root,
      List<KeptTable> kept,
      List<JoinUse> joins,
      Supplier<List<String>> explanation,
      Supplier<Footprint> footprint) {
    this.root = root;
    this.kept = kept;
    this.joins = joins;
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

  /** A view's joins that it shares with others, or would if there were enough of them. */
  public List<JoinUse> joins() {
    return joins;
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
