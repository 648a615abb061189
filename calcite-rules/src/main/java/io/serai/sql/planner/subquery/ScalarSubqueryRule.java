package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Sums a scalar subquery up in exactly one row.
 *
 * <pre>(SELECT f(y) FROM Q) = CASE count(Q) WHEN 0 THEN NULL WHEN 1 THEN f(min(y)) ELSE error END
 * </pre>
 *
 * <p>Both f and the error stay in the subquery's place, so only a row that reaches it can fail.
 */
public final class ScalarSubqueryRule extends SubqueryRule {
  public ScalarSubqueryRule() {
    super(Subquery.Form.SCALAR);
  }

  @Override
  Replacement replace(RelNode query) {
    Select one = OneRow.of(query);
    if (one != null) {
      return new Replacement(null, one.inputs().get(0), OneRow.padded(one).get(0));
    }
    Select select = Select.merged(query);
    List<RexNode> columns = select.columns();
    Grouping.Builder summary = new Grouping.Builder(select, List.of());
    RexNode count = summary.add(Grouping.Call.COUNT_ROWS);
    RexNode hasRow =
        Failures.hasAtMostOneRow(query)
            ? Rexes.compare(Comparison.EQUAL, count, Scalars.bigint(1))
            : SingleRow.isPresent(count);
    RexNode only =
        Scalars.substitute(select.outputs().get(0), at -> anyValue(summary, columns.get(at)));
    return new Replacement(null, summary.build(), OneRow.when(List.of(hasRow), only));
  }

  private static RexNode anyValue(Grouping.Builder summary, RexNode column) {
    Type type = RelTypes.typeOf(column);
    RexNode ordered = type.hasOrder() ? column : Domains.bits(column);
    return Rexes.relabel(summary.add(Grouping.Call.keepingType(Aggregation.MIN, ordered)), type);
  }
}
