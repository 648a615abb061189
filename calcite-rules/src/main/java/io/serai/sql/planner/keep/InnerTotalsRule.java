package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Within a kept table's input, keeps an aggregate of which one changed row would otherwise fetch
 * many: one without keys, or sums and counts whose groups are few beside their rows.
 *
 * <pre>R ⋈ γ[k; sum(x)](S) = R ⋈ γ[k; sum(t)](K)    K = γ[k; t = sum(x), count(*)](S)</pre>
 */
public final class InnerTotalsRule extends Rule<Aggregate> {
  private static final double MANY_ROWS = 16;

  private final OwnTotalsRule keeps;
  private final Estimator estimator;
  private final Keeping keeping;
  private final RelNode whole;

  /** For the input of one kept table. */
  public InnerTotalsRule(RelNode input, OwnState state, Estimator estimator, Keeping keeping) {
    super(Aggregate.class);
    this.keeps = new OwnTotalsRule(state);
    this.estimator = estimator;
    this.keeping = keeping;
    this.whole = Select.merged(input).inputs().get(0);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!keeping.isReadBy(aggregate, Keep.NOTHING)) {
      return null;
    }
    boolean hasNoKeys = aggregate.getGroupCount() == 0;
    // An input that is only such an aggregate has its results kept already.
    boolean pays =
        OwnState.addsUp(aggregate)
            ? hasNoKeys || hasFewGroups(aggregate)
            : hasNoKeys && !aggregate.equals(whole);
    return pays ? keeps.apply(aggregate) : null;
  }

  /** Distinct values can be as many as the rows, so they are not kept on a guess. */
  private boolean hasFewGroups(Aggregate aggregate) {
    return MANY_ROWS * estimator.rows(aggregate) <= estimator.rows(aggregate.getInput())
        && (!aggregate.getAggCallList().isEmpty() || estimator.isMeasured(aggregate));
  }
}
