package io.serai.sql.planner.keep;

import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the topmost aggregates of a view that reads a 'nothing' table. Sums and counts then follow
 * a change of their input without any old row.
 *
 * <pre>γ[g; sum(x), count(*)](R) = γ[g; sum(t), sum(n)](K)    K = γ[g; t = sum(x), n = count(*)](R)
 * </pre>
 *
 * <p>With DISTINCT they are totals of {@link DistinctPairs}. Any other aggregate would need each of
 * its values, so only its results are kept, if need be with the {@link ExtremesApart}.
 */
public final class OwnTotalsRule extends Rule<Aggregate> {
  private final OwnState state;

  public OwnTotalsRule(OwnState state) {
    super(Aggregate.class);
    this.state = state;
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!OwnState.mayKeep(aggregate)) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    if (grouping.calls().stream().allMatch(DistinctPairs::addsUp)) {
      return state.totals(DistinctPairs.of(grouping));
    }
    return ExtremesApart.pays(grouping) ? ExtremesApart.of(grouping, state) : state.rows(aggregate);
  }
}
