package io.serai.sql.planner.index;

import io.serai.core.table.IndexKey;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.jspecify.annotations.Nullable;

/**
 * The least and greatest values of a column lie at the ends of its index.
 *
 * <pre>γ[min(a), max(b)](R) = γ[min(a), max(b)](first rows of R by a + last rows of R by b)</pre>
 */
public final class IndexExtremeRule extends Rule<Aggregate> {
  private final AccessPaths paths;

  public IndexExtremeRule(AccessPaths paths) {
    super(Aggregate.class);
    this.paths = paths;
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (aggregate.getGroupCount() > 0 || aggregate.getAggCallList().isEmpty()) {
      return null;
    }
    List<RelNode> ends = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      Aggregation function = Aggregation.of(call);
      RelNode end =
          function == Aggregation.MIN || function == Aggregation.MAX
              ? end(aggregate.getInput(), call.getArgList().get(0), function == Aggregation.MAX)
              : null;
      if (end == null) {
        return null;
      }
      ends.add(end);
    }
    return aggregate.copy(aggregate.getTraitSet(), List.of(Rels.union(ends)));
  }

  private @Nullable RelNode end(RelNode rows, int column, boolean greatest) {
    RelNode values =
        Select.filter(rows, List.of(Rexes.not(Rexes.isNull(Rexes.column(rows, column)))));
    ScanFacts facts = ScanFacts.of(values);
    if (facts == null) {
      return null;
    }
    IndexKey key = new IndexKey(facts.columnIdOf(column), greatest, false);
    AccessPath path = paths.bestWalk(facts, List.of(key), 1);
    return path == null ? null : IndexAccess.of(facts, path);
  }
}
