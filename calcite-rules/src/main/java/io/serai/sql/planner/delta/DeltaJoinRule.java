package io.serai.sql.planner.delta;

import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.KeyedJoin;
import org.apache.calcite.rel.RelNode;

/**
 * A join is linear in each input, so its change has one term for each. Inputs count by position,
 * which makes the same true of a self-join.
 *
 * <pre>
 * Δ(R₁ ⋈ … ⋈ Rₙ) = Σᵢ  R₁′ ⋈ … ⋈ Rᵢ₋₁′ ⋈ ΔRᵢ ⋈ Rᵢ₊₁ ⋈ … ⋈ Rₙ      where R′ = R + ΔR
 * </pre>
 *
 * <p>It keeps each R, indexed by canonical keys. Each term takes the inputs in its own order, so
 * what can fail is computed only on whole rows, which all terms agree on.
 */
public final class DeltaJoinRule extends DeltaRule<JoinBlock> {
  public DeltaJoinRule() {
    super(JoinBlock.class);
  }

  @Override
  protected RelNode changeOf(JoinBlock join) {
    return KeyedJoin.of(join.select(), Delta::new);
  }
}
