package io.serai.sql.planner.rel;

import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What is certain of a node's rows, whatever the tables hold. A false answer means "not known". */
public final class Constraints {
  private Constraints() {}

  public static boolean hasAtMostOneRow(RelNode node) {
    return isUnique(node, ImmutableBitSet.of());
  }

  /** Whether no two rows would fall into one group if they were grouped by these columns. */
  public static boolean isUnique(RelNode node, ImmutableBitSet columns) {
    return new Uniqueness().isUnique(node, columns);
  }

  /** Whether a column is never NULL. */
  public static boolean isNotNull(RelNode vertex, int column) {
    RelNode node = vertex.stripped();
    if (node instanceof Constrained own) {
      return own.isNotNull(column);
    }
    Select select = Select.of(node);
    if (select != null) {
      return isNotNull(select, select.outputs().get(column));
    }
    if (node instanceof RelationScan scan) {
      return scan.stored().notNull().contains(scan.stored().layout().columnIds().get(column));
    }
    if (node instanceof Aggregate aggregate) {
      int call = column - aggregate.getGroupCount();
      return call < 0
          ? isNotNull(aggregate.getInput(), column)
          : Aggregation.of(aggregate.getAggCallList().get(call)) == Aggregation.COUNT;
    }
    if (node instanceof ConstantRows constant) {
      return constant.rows().stream().noneMatch(row -> row.get(column).isNull());
    }
    return (node instanceof Union || node instanceof Sort)
        && node.getInputs().stream().allMatch(input -> isNotNull(input, column));
  }

  /** Whether an expression over the inputs of a select is never NULL. */
  public static boolean isNotNull(Select select, RexNode expression) {
    if (expression instanceof RexInputRef column) {
      int input = select.onlyInputOf(column);
      return isNotNull(select.inputs().get(input), column.getIndex() - select.offset(input));
    }
    Value constant = Rexes.valueOf(expression);
    if (constant != null) {
      return !constant.isNull();
    }
    Routine routine = Rexes.routineOf(expression);
    return (Rexes.isRelabel(expression) || (routine != null && !routine.nullable()))
        && Scalars.operands(expression).stream().allMatch(operand -> isNotNull(select, operand));
  }
}
