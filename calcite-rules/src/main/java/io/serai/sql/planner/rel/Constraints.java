package io.serai.sql.planner.rel;

import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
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
  public static boolean isUnique(RelNode vertex, ImmutableBitSet columns) {
    RelNode node = vertex.stripped();
    Select select = Select.of(node);
    if (select != null) {
      return select.inputs().size() == 1
          ? isUnique(select, columns)
          : isUnique(keyed(node, select), columns);
    }
    if (node instanceof RelationScan scan) {
      return coversKey(scan.stored().layout(), columns);
    }
    if (node instanceof Aggregate aggregate) {
      return columns.contains(ImmutableBitSet.range(aggregate.getGroupCount()));
    }
    if (node instanceof NaturalJoin join) {
      return isUnique(join, columns);
    }
    if (node instanceof MarkJoin join) {
      return isUnique(join.rows(), columns.clear(join.mark()));
    }
    if (node instanceof Sort sort && Long.valueOf(1).equals(Rels.countOf(sort.fetch))) {
      return true;
    }
    if (node instanceof Sort || node instanceof Delta) {
      return isUnique(node.getInput(0), columns);
    }
    return node instanceof ConstantRows constant && constant.rows().size() <= 1;
  }

  /** Whether a column is never NULL. */
  public static boolean isNotNull(RelNode vertex, int column) {
    RelNode node = vertex.stripped();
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
    if (node instanceof MarkJoin join) {
      return column == join.mark() || isNotNull(join.rows(), column);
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

  private static RelNode keyed(RelNode join, Select select) {
    return join instanceof JoinBlock block ? block.keyed() : KeyedJoin.of(select, input -> input);
  }

  private static boolean isUnique(Select select, ImmutableBitSet columns) {
    ImmutableBitSet.Builder known = ImmutableBitSet.builder();
    for (int output : columns) {
      int column = Keys.columnOf(select.outputs().get(output));
      if (column >= 0) {
        known.set(column);
      }
    }
    for (RexNode condition : select.conditions()) {
      Restriction fixed = Restriction.of(condition);
      if (fixed != null && fixed.comparison() == Comparison.EQUAL && fixed.column() >= 0) {
        known.set(fixed.column());
      }
    }
    return isUnique(select.inputs().get(0), known.build());
  }

  /** A stored key tells 1.0 from 1.00, so a column that has such variants proves nothing. */
  private static boolean coversKey(Layout layout, ImmutableBitSet columns) {
    for (int position : layout.positions(layout.key())) {
      if (!columns.get(position) || Keys.hasVariants(layout.types().get(position))) {
        return false;
      }
    }
    return !layout.key().isEmpty();
  }

  /** Each input whose row the known variables identify makes its other variables known. */
  private static boolean isUnique(NaturalJoin join, ImmutableBitSet columns) {
    List<RelNode> inputs = join.getInputs();
    ImmutableBitSet known =
        ImmutableBitSet.of(columns.asList().stream().map(join.outputs()::get).toList());
    ImmutableBitSet open = ImmutableBitSet.range(inputs.size());
    ImmutableBitSet before;
    do {
      before = open;
      for (int input : before) {
        if (isUnique(inputs.get(input), join.columns(input, known))) {
          known = known.union(ImmutableBitSet.of(join.variables(input)));
          open = open.clear(input);
        }
      }
    } while (!open.equals(before));
    return open.isEmpty();
  }
}
