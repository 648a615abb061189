package io.serai.sql.planner.delta;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Only the groups K that ΔR touches change: each takes back its old row and sends its new one.
 *
 * <pre>Δγ(R) = γ(σ[K](R + ΔR)) − γ(σ[K](R))</pre>
 *
 * <p>It keeps each group's counts and sums, and for min, max and DISTINCT a count of each value.
 */
public final class DeltaAggregateRule extends DeltaRule<Aggregate> {
  public DeltaAggregateRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode changeOf(Aggregate aggregate) {
    return aggregate.getAggCallList().isEmpty() ? null : byCanonicalKeys(aggregate);
  }

  /** A key that has variants is grouped in canonical form, and shown as one of its real values. */
  static RelNode byCanonicalKeys(Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate, Select.from(new Delta(aggregate.getInput())));
    List<RexNode> written = Grouping.of(aggregate).keys();
    List<RexNode> keys = new ArrayList<>();
    for (RexNode key : grouping.keys()) {
      keys.add(Keys.isCanonical(written.get(keys.size())) ? key : Keys.canonical(key));
    }
    Grouping.Builder builder = new Grouping.Builder(grouping.source(), keys);
    List<RexNode> outputs = new ArrayList<>();
    for (RexNode key : grouping.keys()) {
      outputs.add(
          keys.contains(key)
              ? builder.key(key)
              : builder.add(Call.keepingType(Aggregation.MIN, key)));
    }
    for (Call call : grouping.calls()) {
      boolean matchesBits = call.distinct() && call.order().isEmpty();
      outputs.add(builder.add(matchesBits ? call.map(Keys::canonical) : call));
    }
    return builder.build(outputs);
  }
}
