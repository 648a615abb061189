package io.serai.sql.planner.pushdown;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.rel.Partitioned;
import io.serai.sql.planner.scalar.Keys;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops whole partitions before a window or a top-N orders them.
 *
 * <pre>σ[p(k)](ω[k](R)) = ω[k](σ[p(k)](R))</pre>
 *
 * <p>Not for a key that has variants: p might tell 1.0 from 1.00, and so split a partition.
 */
public final class PushIntoPartitionsRule extends PushFilterRule<Partitioned> {
  public PushIntoPartitionsRule() {
    super(Partitioned.class);
  }

  @Override
  boolean commutes(Partitioned node, ImmutableBitSet columns) {
    List<Type> types = RelTypes.typesOf(node);
    return ImmutableBitSet.of(node.partitioning().partition()).contains(columns)
        && columns.asList().stream().noneMatch(column -> Keys.hasVariants(types.get(column)));
  }
}
