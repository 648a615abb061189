package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;

/**
 * The outer values are further keys. Without keys of its own, an aggregate has a row even for the
 * values that have no group.
 *
 * <pre>
 * D ⧑ γ[k; f](Q)        = γ[d, k; f](D ⧑ Q)
 * D ⧑ γ[count, f](Q)    = π[d, coalesce(count, 0), f](D ⟕[d] γ[d; count, f](D ⧑ Q))
 * </pre>
 */
public final class DomainAggregateRule extends DomainRule<Aggregate> {
  public DomainAggregateRule() {
    super(Aggregate.class);
  }

  @Override
  RelNode push(DomainJoin join, Aggregate aggregate) {
    DomainJoin input = new DomainJoin(join.domain(), aggregate.getInput(), join.terms());
    return aggregate.getGroupCount() > 0
        ? grouped(input, aggregate)
        : oneGroupEach(join.domain(), join.same(0, join.width()), input, aggregate);
  }

  /**
   * Each row, followed by the results of an aggregate without keys.
   *
   * @param same matches a row with a value of the domain
   * @param input the aggregate's input for each such value
   */
  static RelNode oneGroupEach(
      RelNode rows, List<RexNode> same, DomainJoin input, Aggregate aggregate) {
    RelNode joined = new MatchJoin(MatchJoin.Kind.LEFT, rows, grouped(input, aggregate), same);
    List<RexNode> outputs = Rexes.columns(rows);
    for (AggregateCall call : aggregate.getAggCallList()) {
      RexNode result = Rexes.column(joined, outputs.size() + input.width());
      outputs.add(
          Aggregation.of(call) == Aggregation.COUNT
              ? Rexes.coalesce(Type.BIGINT, List.of(result, Scalars.bigint(0)))
              : result);
    }
    return Rels.project(joined, outputs);
  }

  private static RelNode grouped(DomainJoin input, Aggregate aggregate) {
    List<RexNode> columns = Rexes.columns(input);
    List<RexNode> own = columns.subList(input.width(), columns.size());
    return new Grouping(
            Select.from(input),
            columns.subList(0, input.width() + aggregate.getGroupCount()),
            aggregate.getAggCallList().stream().map(call -> Grouping.Call.from(call, own)).toList())
        .toRel();
  }
}
