package io.serai.sql.planner.order;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Rows that come from an ORDER BY through filters and projections, with its keys as more columns.
 *
 * @param rows no longer sorted, unless a LIMIT needs that
 */
record SortedRows(RelNode rows, List<RelFieldCollation> keys) {
  /** Null if the node's rows have no order. */
  static @Nullable SortedRows of(RelNode node) {
    Select select = Select.merged(node);
    if (select.inputs().size() != 1
        || !(select.inputs().get(0).stripped() instanceof Sort sort)
        || sort.getCollation().getKeys().isEmpty()) {
      return null;
    }
    List<RexNode> outputs = new ArrayList<>(select.outputs());
    List<RelFieldCollation> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      RexNode column = Rexes.column(sort, key.getFieldIndex());
      if (!outputs.contains(column)) {
        outputs.add(column);
      }
      keys.add(key.withFieldIndex(outputs.indexOf(column)));
    }
    RelNode input = sort.fetch == null && sort.offset == null ? sort.getInput() : sort;
    return new SortedRows(new Select(List.of(input), select.conditions(), outputs).toRel(), keys);
  }
}
