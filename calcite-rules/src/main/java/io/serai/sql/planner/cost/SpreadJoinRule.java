package io.serai.sql.planner.cost;

import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link ProbeOrderRule} in a cluster. In each join that it gives, the inputs
 * that are not broadcast have a variable in common, so each member i joins its own share.
 *
 * <pre>
 * R ⋈[a] S ⋈[b] T = Σᵢ Rᵢ ⋈[a] Sᵢ ⋈[b] T           if T is small
 *                 = Σⱼ (Σᵢ Rᵢ ⋈[a] Sᵢ)ⱼ ⋈[b] Tⱼ      otherwise
 * </pre>
 */
public final class SpreadJoinRule extends Rule<NaturalJoin> {
  private final Estimator estimator;
  private final int members;

  public SpreadJoinRule(Estimator estimator, int members) {
    super(NaturalJoin.class);
    this.estimator = estimator;
    this.members = members;
  }

  @Override
  protected @Nullable RelNode rewrite(NaturalJoin join) {
    // The body of a recursion runs in one place.
    if (!join.terms().isEmpty() || WorkingTable.isReadBy(join)) {
      return null;
    }
    JoinGraph graph = new JoinGraph(join, estimator);
    JoinSearch search = new JoinSearch(graph, Workload.VIEW);
    JoinCuts cuts = new JoinCuts(join, graph, search, estimator, members);
    return ProbeOrderRule.build(
        join, graph, search, cuts.cut(search.best()), join.outputs(), cuts::broadcast);
  }
}
