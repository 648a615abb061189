package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Sums a subquery up in one row that says whether it has any.
 *
 * <pre>EXISTS Q = count(distinct(π[TRUE](Q))) > 0</pre>
 *
 * <p>That count changes only when the answer does. A count of Q's rows would change with each of
 * them, and take every joined row with it.
 */
public final class ExistsRule extends SubqueryRule {
  public ExistsRule() {
    super(SqlKind.EXISTS);
  }

  @Override
  Joined join(RelNode rows, Occurrence occurrence) {
    RelNode any = Rels.distinct(Rels.project(occurrence.subquery().rel, List.of(Scalars.TRUE)));
    Grouping.Builder summary = new Grouping.Builder(Select.from(any), List.of());
    RexNode count = summary.add(Grouping.Call.COUNT_ROWS);
    return crossJoin(
        rows, summary.build(), Rexes.compare(Comparison.GREATER, count, Scalars.bigint(0)));
  }
}
