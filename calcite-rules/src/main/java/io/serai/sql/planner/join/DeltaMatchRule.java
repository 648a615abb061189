package io.serai.sql.planner.join;

import io.serai.sql.planner.delta.DeltaRule;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.MatchJoin;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * The change of one kind of {@link MatchJoin}. In the equations, m(r) is 1 if the row r has a match
 * and 0 if not, and a prime means "after the step". The operator keeps a count of matches for each
 * key or, if the key does not decide, for each row, so Δm is zero unless a count crosses zero.
 */
abstract class DeltaMatchRule extends DeltaRule<MatchJoin> {
  private final MatchJoin.Kind kind;

  DeltaMatchRule(MatchJoin.Kind kind) {
    super(MatchJoin.class);
    this.kind = kind;
  }

  @Override
  protected final @Nullable RelNode changeOf(MatchJoin join) {
    return join.kind() == kind ? MatchKeys.of(join, Delta::new) : null;
  }
}
