package io.serai.sql.planner.cost;

import io.serai.sql.planner.join.BroadcastRows;
import io.serai.sql.planner.join.KeyedMatch;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Broadcasts the right side of a left, semi, anti or mark join if it is small, or if it is the
 * smaller and there is no key to split by. Each member i then decides its own left rows.
 *
 * <pre>R ⟕ S = Σᵢ Rᵢ ⟕ S</pre>
 */
public final class BroadcastMatchRule extends Rule<KeyedMatch> {
  private final Estimator estimator;
  private final int members;

  public BroadcastMatchRule(Estimator estimator, int members) {
    super(KeyedMatch.class);
    this.estimator = estimator;
    this.members = members;
  }

  @Override
  protected @Nullable RelNode rewrite(KeyedMatch join) {
    RelNode left = join.getInput(0);
    RelNode right = join.getInput(1);
    if (join.kind() == Kind.FULL
        || right.stripped() instanceof BroadcastRows
        || WorkingTable.isReadBy(join)) {
      return null;
    }
    Bulk whole = Bulk.of(right, estimator);
    Bulk shared = Bulk.of(left, estimator);
    boolean hasNoKey = join.key(0).equalities().isEmpty();
    return whole.isSmallBeside(shared, members) || (hasNoKey && whole.bytes() <= shared.bytes())
        ? join.copy(join.getTraitSet(), List.of(left, new BroadcastRows(right)))
        : null;
  }
}
