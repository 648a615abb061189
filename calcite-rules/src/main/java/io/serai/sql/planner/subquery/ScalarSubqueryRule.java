package io.serai.sql.planner.subquery;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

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
    super(SqlKind.SCALAR_QUERY);
  }

  @Override
  Joined join(RelNode rows, Occurrence occurrence) {
    RelNode query = occurrence.subquery().rel;
    RexNode value = Rexes.column(query, 0);
    while (query instanceof Project project) {
      value = Scalars.substitute(value, project.getProjects()::get);
      query = project.getInput();
    }
    if (query instanceof Aggregate aggregate && aggregate.getGroupCount() == 0) {
      return crossJoin(rows, query, value);
    }
    Grouping.Builder summary = new Grouping.Builder(Select.from(query), List.of());
    RexNode count = summary.add(Grouping.Call.COUNT_ROWS);
    RexNode hasRow =
        Constraints.hasAtMostOneRow(query)
            ? Rexes.compare(Comparison.EQUAL, count, Scalars.bigint(1))
            : SingleRow.isPresent(count);
    List<RexNode> columns = Rexes.columns(query);
    RexNode only = Scalars.substitute(value, column -> anyValue(summary, columns.get(column)));
    Type type = RelTypes.typeOf(value);
    return crossJoin(
        rows, summary.build(), Rexes.caseOf(type, List.of(hasRow, only, Scalars.nullOf(type))));
  }

  /** json has no order, but its text has. */
  private static RexNode anyValue(Grouping.Builder summary, RexNode column) {
    Type type = RelTypes.typeOf(column);
    RexNode ordered = type.kind() == Kind.JSON ? Rexes.relabel(column, Type.TEXT) : column;
    return Rexes.relabel(summary.add(Grouping.Call.keepingType(Aggregation.MIN, ordered)), type);
  }
}
