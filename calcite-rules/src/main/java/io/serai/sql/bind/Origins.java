package io.serai.sql.bind;

import io.serai.sql.algebra.RelationScan;
import io.serai.sql.planner.rel.MatchJoin;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/** Which columns of a query are a stored relation's own, unchanged. */
public final class Origins {
  private Origins() {}

  /** A column by its id, and by its relation's. */
  public record Origin(long relation, int column) {}

  /** Null for a column that is computed. */
  public static @Nullable Origin of(RelNode node, int column) {
    if (node instanceof RelationScan scan) {
      return new Origin(scan.stored().id(), scan.stored().layout().columnIds().get(column));
    }
    if (node instanceof Project project) {
      return project.getProjects().get(column) instanceof RexInputRef input
          ? of(project.getInput(), input.getIndex())
          : null;
    }
    if (node instanceof Aggregate groups) {
      return column < groups.getGroupCount()
          ? of(groups.getInput(), groups.getGroupSet().nth(column))
          : null;
    }
    if (node instanceof Filter
        || node instanceof Sort
        || node instanceof Join
        || node instanceof MatchJoin) {
      int first = 0;
      for (RelNode input : node.getInputs()) {
        int width = input.getRowType().getFieldCount();
        if (column < first + width) {
          return of(input, column - first);
        }
        first += width;
      }
    }
    return null;
  }
}
