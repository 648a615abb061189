package io.serai.sql.planner.pushdown;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.scalar.Keys;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops whole groups before they are formed.
 *
 * <pre>σ[p(k)](γ[k](R)) = γ[k](σ[p(k)](R))</pre>
 *
 * <p>Not for a key that has variants: p might tell 1.0 from 1.00, and so split a group.
 */
public final class PushIntoAggregateRule extends PushFilterRule<Aggregate> {
  public PushIntoAggregateRule() {
    super(Aggregate.class);
  }

  @Override
  boolean commutes(Aggregate aggregate, ImmutableBitSet columns) {
    List<Type> types = RelTypes.typesOf(aggregate);
    return aggregate.getGroupCount() > 0
        && aggregate.getGroupSet().contains(columns)
        && columns.asList().stream().noneMatch(column -> Keys.hasVariants(types.get(column)));
  }
}
