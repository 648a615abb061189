package io.serai.sql.bind;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A bound FROM clause or item: its rows, and the names that it brings into scope. */
record From(RelNode node, List<Range> ranges, Columns columns) {
  static From of(RelNode node, Range range) {
    return new From(node, List.of(range), range.columns());
  }

  int width() {
    return node.getRowType().getFieldCount();
  }

  Scope scope(Scope outer) {
    return outer.inner(ranges, columns);
  }
}
