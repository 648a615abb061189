package io.serai.sql.planner.index;

import io.serai.sql.plan.Enough;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/**
 * A filtered scan, its first input, that is read through an index. It has at least the rows that
 * the operators above it can use. A second input gives the values that a join looks up.
 */
final class IndexAccess extends Operator implements Lowerable, Explainable, Estimable {
  private final String table;
  private final AccessPath path;
  private final double share;

  /** Takes the share of the scan's rows that the second input leaves. */
  IndexAccess(List<RelNode> inputs, String table, AccessPath path, double share) {
    super(inputs, typesOf(inputs.get(0)));
    this.table = table;
    this.path = path;
    this.share = share;
  }

  static IndexAccess of(ScanFacts facts, AccessPath path) {
    return new IndexAccess(List.of(facts.node()), facts.table().name(), path, 1);
  }

  double cost(AccessPaths paths) {
    double lookups = path.isJoined() ? paths.estimator().rows(getInput(1)) : 0;
    return paths.cost(path, facts(), lookups);
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    List<PlanNode> joined = inputs.subList(1, inputs.size());
    PlanNode rows =
        inputs.get(0) instanceof PlanNode.Compute compute
            ? new PlanNode.Compute(
                seek(compute.input(), joined), untested(compute), compute.outputs())
            : seek(inputs.get(0), joined);
    return path.walk() == null ? rows : new Enough(rows, path.wanted());
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate all = estimator.of(getInput(0));
    double rows = all.rows() * share;
    return new Estimate(
        path.walk() == null ? rows : Math.min(rows, (double) path.wanted()), all.columns());
  }

  @Override
  public String title(Labels labels) {
    StringBuilder title = new StringBuilder("Index scan ").append(table);
    title.append(" using ").append(Quoting.name(path.index().name()));
    if (path.walk() != null) {
      title.append(path.walk().backward() ? " for the last " : " for the first ");
      title.append(path.wanted());
    }
    if (path.isJoined()) {
      List<String> columns = labels.columns(getInput(1));
      List<String> keys =
          path.prefix().stream()
              .filter(IndexScan.Sought::isJoined)
              .map(sought -> columns.get(sought.inputColumn()))
              .toList();
      title.append(" for each ").append(Labels.list(keys));
    }
    Select select = Select.merged(getInput(0));
    return title + (select.conditions().isEmpty() ? "" : " where " + labels.conditions(select));
  }

  @Override
  public List<RelNode> shownInputs() {
    return List.of();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new IndexAccess(inputs, table, path, share);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("path", path);
  }

  /**
   * A value that the scan is sure of needs no second test, which costs more to set up than to run.
   */
  private List<Expr> untested(PlanNode.Compute compute) {
    ScanFacts facts = facts();
    List<Expr> conditions = new ArrayList<>();
    for (int i = 0; i < compute.conditions().size(); i++) {
      if (!facts.isMetBy(path, facts.select().conditions().get(i))) {
        conditions.add(compute.conditions().get(i));
      }
    }
    return conditions;
  }

  private ScanFacts facts() {
    return Objects.requireNonNull(ScanFacts.of(getInput(0)));
  }

  private PlanNode seek(PlanNode scan, List<PlanNode> joined) {
    return new IndexScan(
        joined,
        (PlanNode.Scan) scan,
        path.index().keys(),
        path.prefix(),
        path.isPointRead() ? List.of() : path.edges(),
        path.walk());
  }
}
