package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.MarkJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * IN where NULL differs from false, as it does under NOT.
 *
 * <pre>
 * x IN Q = TRUE    if x equals a value of Q
 *          NULL    otherwise, if Q has a NULL, or has a row and x is NULL
 *          FALSE   otherwise
 * </pre>
 */
public final class InRule extends SubqueryRule {
  public InRule() {
    super(SqlKind.IN);
  }

  @Override
  Joined join(RelNode rows, Occurrence occurrence) {
    RelNode query = occurrence.subquery().rel;
    RexNode operand = occurrence.operand();
    MarkJoin marked = new MarkJoin(rows, operand, Rels.distinct(query));
    RexNode found = Rexes.column(marked, marked.mark());
    if (Constraints.isNotNull(query, 0) && Constraints.isNotNull(Select.from(rows), operand)) {
      return new Joined(marked, found);
    }
    Grouping.Builder summary = new Grouping.Builder(Select.from(query), List.of());
    RexNode anyNull =
        summary.add(
            Grouping.Call.keepingType(Aggregation.MAX, Rexes.isNull(Rexes.column(query, 0))));
    Joined joined = crossJoin(marked, summary.build(), anyNull);
    // The summary is NULL if there are no rows.
    RexNode hasRows = Rexes.not(Rexes.isNull(joined.value()));
    RexNode meetsNull = Rexes.or(List.of(joined.value(), Rexes.isNull(operand)));
    return new Joined(
        joined.rows(),
        Rexes.or(List.of(found, Rexes.and(List.of(hasRows, meetsNull, Scalars.UNKNOWN)))));
  }
}
