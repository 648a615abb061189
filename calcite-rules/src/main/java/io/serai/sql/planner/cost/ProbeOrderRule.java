package io.serai.sql.planner.cost;

import io.serai.sql.planner.cost.JoinSearch.Tree;
import io.serai.sql.planner.join.BroadcastRows;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Gives each term of a join's delta its order of probes, and stores the parts of the join that pay.
 *
 * <pre>ΔR ⋈ S ⋈ T = (ΔR ⋈ T) ⋈ S = ΔR ⋈ (S ⋈ T)</pre>
 */
public final class ProbeOrderRule extends Rule<NaturalJoin> {
  private final Estimator estimator;
  private final Workload workload;

  public ProbeOrderRule(Estimator estimator, Workload workload) {
    super(NaturalJoin.class);
    this.estimator = estimator;
    this.workload = workload;
  }

  @Override
  public boolean mayApply(RelNode node) {
    return node instanceof NaturalJoin;
  }

  @Override
  protected @Nullable RelNode rewrite(NaturalJoin join) {
    if (!join.terms().isEmpty()) {
      return null;
    }
    JoinGraph graph = new JoinGraph(join, estimator);
    JoinSearch search = new JoinSearch(graph, workload);
    return build(join, graph, search, search.best(), join.outputs(), tree -> List.of());
  }

  /**
   * The nested joins of a tree.
   *
   * @param broadcast gives those parts of a tree that every member holds whole
   */
  static RelNode build(
      NaturalJoin join,
      JoinGraph graph,
      JoinSearch search,
      Tree tree,
      List<Integer> outputs,
      Function<Tree, List<Tree>> broadcast) {
    List<RelNode> inputs = new ArrayList<>();
    List<List<Integer>> variables = new ArrayList<>();
    List<List<NaturalJoin.Lookup>> terms = new ArrayList<>();
    List<RexNode> conditions = new ArrayList<>(graph.conditions(tree.inputs()));
    for (Tree part : tree.parts()) {
      terms.add(search.term(tree, inputs.size()));
      if (part.parts().isEmpty()) {
        int input = Long.numberOfTrailingZeros(part.inputs());
        inputs.add(join.getInput(input));
        variables.add(join.variables(input));
      } else {
        List<Integer> visible = graph.visible(part.inputs()).asList();
        inputs.add(build(join, graph, search, part, visible, broadcast));
        variables.add(visible);
        conditions.removeAll(graph.conditions(part.inputs()));
      }
    }
    for (Tree part : broadcast.apply(tree)) {
      int input = tree.parts().indexOf(part);
      inputs.set(input, new BroadcastRows(inputs.get(input)));
    }
    return new NaturalJoin(inputs, variables, join.nullSafe(), conditions, outputs, terms);
  }
}
