package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/**
 * A comparison with any of a subquery's values is one with their extremes.
 *
 * <pre>
 * x &lt; ANY Q  = Q has a row AND (x &lt; max(Q) OR (Q has a NULL AND NULL))
 * x &lt;&gt; ANY Q = Q has a row AND (x &lt;&gt; min(Q) OR x &lt;&gt; max(Q) OR (Q has a NULL AND NULL))
 * </pre>
 */
public final class AnyRule extends SubqueryRule {
  public AnyRule() {
    super(SqlKind.SOME);
  }

  @Override
  Joined join(RelNode rows, Occurrence occurrence) {
    RelNode query = occurrence.subquery().rel;
    SqlKind kind = ((SqlQuantifyOperator) occurrence.subquery().getOperator()).comparisonKind;
    Comparison comparison = Objects.requireNonNull(Comparison.of(kind));
    RexNode operand = occurrence.subquery().getOperands().get(0);
    RexNode value = Rexes.column(query, 0);
    int offset = rows.getRowType().getFieldCount();

    Grouping.Builder summary = new Grouping.Builder(Select.from(query), List.of());
    List<RexNode> outcomes = new ArrayList<>();
    for (Aggregation extreme : extremes(comparison)) {
      RexNode column = summary.add(Grouping.Call.keepingType(extreme, value));
      outcomes.add(Rexes.compare(comparison, operand, Scalars.move(column, at -> at + offset)));
    }
    RexNode anyNull = summary.add(Grouping.Call.keepingType(Aggregation.MAX, Rexes.isNull(value)));
    Joined joined = crossJoin(rows, summary.build(), anyNull);
    outcomes.add(Rexes.and(List.of(joined.value(), Scalars.UNKNOWN)));
    RexNode hasRows = Rexes.not(Rexes.isNull(joined.value()));
    return new Joined(joined.rows(), Rexes.and(List.of(hasRows, Rexes.or(outcomes))));
  }

  private static List<Aggregation> extremes(Comparison comparison) {
    return switch (comparison) {
      case LESS, LESS_OR_EQUAL -> List.of(Aggregation.MAX);
      case GREATER, GREATER_OR_EQUAL -> List.of(Aggregation.MIN);
      default -> List.of(Aggregation.MIN, Aggregation.MAX);
    };
  }
}
