package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Queries that compute on exactly one row: without FROM, or over an aggregate without keys. */
final class OneRow {
  private OneRow() {}

  static boolean isSource(RelNode node) {
    return isUnit(node) || (node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0);
  }

  static boolean isUnit(RelNode node) {
    return node instanceof ConstantRows constant
        && constant.types().isEmpty()
        && constant.rows().size() == 1;
  }

  /** The query as a select over such a row; null if it is anything else. */
  static @Nullable Select of(RelNode query) {
    Select select = Select.merged(query);
    return select.inputs().size() == 1 && isSource(select.inputs().get(0)) ? select : null;
  }

  /** The outputs of that select, which are NULL if the row fails a condition. */
  static List<RexNode> padded(Select select) {
    return select.outputs().stream().map(it -> when(select.conditions(), it)).toList();
  }

  /** A value that is NULL, and not computed, unless some conditions are true. */
  static RexNode when(List<RexNode> conditions, RexNode value) {
    Type type = RelTypes.typeOf(value);
    return conditions.isEmpty()
        ? value
        : Rexes.caseOf(type, List.of(Rexes.and(conditions), value, Scalars.nullOf(type)));
  }
}
