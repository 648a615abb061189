package io.serai.sql.planner.index;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan.Sought;
import io.serai.sql.plan.IndexScan.Source;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Partitioned;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/**
 * Says that only the rows of a node that match one of some other rows are of use.
 *
 * @param columns for a column of the node, the column of those rows that it must equal
 * @param isGrouped whether the rows go into groups, which must be whole even if they are of no use
 */
record Wanted(RelNode rows, Map<Integer, Sought> columns, boolean isGrouped) {
  /** One to which columns are still to be added. */
  static Wanted matching(RelNode rows) {
    return new Wanted(rows, new HashMap<>(), false);
  }

  /**
   * For a column that must equal an expression over the rows. If that raises an error, all rows are
   * read, and the join then raises it as it would have.
   */
  static Wanted computed(int column, RelNode rows, RexNode value) {
    RexNode tried = Rexes.attempt(value, Scalars.nullOf(RelTypes.typeOf(value)));
    Wanted wanted = matching(Rels.project(rows, List.of(tried)));
    wanted.add(column, 0, Source.INPUT_OR_ALL);
    return wanted;
  }

  void add(int column, int partner, boolean nullSafe) {
    add(column, partner, nullSafe ? Source.INPUT_OR_NULL : Source.INPUT);
  }

  private void add(int column, int partner, Source source) {
    Expr value = new Expr.Input(partner, RelTypes.typesOf(rows).get(partner));
    columns.put(column, new Sought(source, List.of(value)));
  }

  /** The same for an input, given which of its columns each is, or −1. */
  Wanted through(IntUnaryOperator inputColumn) {
    Map<Integer, Sought> moved = new HashMap<>();
    columns.forEach((column, partner) -> moved.put(inputColumn.applyAsInt(column), partner));
    moved.remove(-1);
    return new Wanted(rows, moved, isGrouped);
  }

  /** The same for each input of a node that is not a join. */
  Wanted below(RelNode node) {
    if (node instanceof Project project) {
      return through(column -> Keys.columnOf(project.getProjects().get(column)));
    }
    if (node instanceof Aggregate aggregate) {
      return inGroups(column -> column < aggregate.getGroupCount());
    }
    if (node instanceof Partitioned ordered) {
      return inGroups(ordered.partitioning().partition()::contains);
    }
    // One branch may be read in full where another is not.
    boolean passes =
        node instanceof Filter || node instanceof Delta || (node instanceof Union && !isGrouped);
    return through(column -> passes ? column : -1);
  }

  private Wanted inGroups(IntPredicate isKey) {
    return new Wanted(rows, through(column -> isKey.test(column) ? column : -1).columns, true);
  }
}
