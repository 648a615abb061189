package io.serai.sql.planner.recursion;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** The rows of the nearest {@link Recursion} above, as its body reads them: with their depth. */
public final class WorkingTable extends AbstractRelNode
    implements Estimable, Explainable, Lowerable {
  private static final int GUESSED_ROWS = 1_000;

  private final String name;

  /** For a WITH query with these columns. */
  public static WorkingTable of(
      RelOptCluster cluster, String name, List<String> columns, List<Type> types) {
    List<String> names = new ArrayList<>(columns);
    names.add("depth");
    List<Type> all = new ArrayList<>(types);
    all.add(Type.INTEGER);
    return new WorkingTable(cluster, name, names, all);
  }

  private WorkingTable(RelOptCluster cluster, String name, List<String> columns, List<Type> types) {
    super(cluster, cluster.traitSet());
    this.name = name;
    this.rowType = RelTypes.row(columns, types.stream().map(RelTypes::of).toList());
  }

  /** Whether a node reads the working table of a recursion that lies above it. */
  public static boolean isReadBy(RelNode root) {
    Traverser<RelNode> walk =
        Traverser.forGraph(
            node -> node.stripped() instanceof Recursion ? List.of() : node.stripped().getInputs());
    return Iterables.any(
        walk.depthFirstPreOrder(root), it -> it.stripped() instanceof WorkingTable);
  }

  public String name() {
    return name;
  }

  /** The same with more columns in front. */
  public WorkingTable after(List<Type> added) {
    List<String> names = new ArrayList<>(Collections.nCopies(added.size(), "outer value"));
    names.addAll(getRowType().getFieldNames());
    List<Type> types = new ArrayList<>(added);
    types.addAll(RelTypes.typesOf(this));
    return new WorkingTable(getCluster(), name, names, types);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return this;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("name", name).item("types", RelTypes.typesOf(this));
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    int width = getRowType().getFieldCount();
    return new Estimate(GUESSED_ROWS, Collections.nCopies(width, Estimate.drawnFrom(GUESSED_ROWS)));
  }

  @Override
  public String title(Labels labels) {
    return "Last round of " + name;
  }

  @Override
  public List<String> columns(Labels labels) {
    return getRowType().getFieldNames();
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return Fixpoint.working(RelTypes.typesOf(this));
  }
}
