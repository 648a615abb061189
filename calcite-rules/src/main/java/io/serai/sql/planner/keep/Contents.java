package io.serai.sql.planner.keep;

import com.google.common.collect.Iterables;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * What a kept table holds. Without addends that is the values of each row, as a bag, which counts
 * equal rows. With addends it is totals: the values, the sum of each addend, and the number of
 * rows. Rows with the same values may have several totals, so a reader adds them up again.
 *
 * @param rows the inputs and conditions; the values and addends are over its inputs
 */
record Contents(Select rows, List<RexNode> values, List<RexNode> addends) {
  /** Of one table, in an order that does not depend on how a query was written. */
  static Contents of(
      RelationScan table,
      Collection<RexNode> conditions,
      Collection<RexNode> values,
      Collection<RexNode> addends) {
    return new Contents(
        new Select(List.of(table), inOrder(table, conditions), List.of()),
        inOrder(table, values),
        inOrder(table, addends));
  }

  /** An expression over a table, with each column's id in place of its position. */
  static Expr byColumnIds(RelationScan table, RexNode expression) {
    return Exprs.toExpr(Scalars.move(expression, table.stored().layout().columnIds()::get));
  }

  Contents {
    // A stored table has at least one column.
    values = values.isEmpty() && addends.isEmpty() ? List.of(Scalars.TRUE) : values;
  }

  boolean hasTotals() {
    return !addends.isEmpty();
  }

  /** The one input, if this is an auxiliary view. */
  RelationScan table() {
    return (RelationScan) rows.inputs().get(0);
  }

  /** The values and then the addends of each row. */
  RelNode input() {
    return rows.withOutputs(Stream.concat(values.stream(), addends.stream()).toList()).toRel();
  }

  /** The stored rows, as they are if all addends have one form. */
  RelNode stored() {
    if (!hasTotals()) {
      return input();
    }
    List<Call> calls = new ArrayList<>();
    addends.forEach(addend -> calls.add(Call.keepingType(Aggregation.SUM, addend)));
    calls.add(Call.COUNT_ROWS);
    return new Grouping(rows, values, calls).toRel();
  }

  /** Where among an auxiliary view's values a column of its table is, by id; -1 if it is not. */
  int positionOf(int columnId) {
    int column = table().stored().layout().columnIds().indexOf(columnId);
    return Iterables.indexOf(
        values, it -> it instanceof RexInputRef ref && ref.getIndex() == column);
  }

  /** The stored column of a value. */
  RexNode value(RexNode value) {
    return Rexes.column(values.indexOf(value), RelTypes.typeOf(value));
  }

  /** The stored column of an addend's sum. */
  RexNode sum(RexNode addend) {
    return Rexes.column(values.size() + addends.indexOf(addend), RelTypes.typeOf(addend));
  }

  /** How many rows a stored row stands for. */
  RexNode count() {
    return hasTotals()
        ? Rexes.column(values.size() + addends.size(), Type.BIGINT)
        : Scalars.bigint(1);
  }

  /** Whether the values are enough to compute an expression over the inputs. */
  boolean gives(RexNode expression) {
    return values.contains(expression)
        || (!(expression instanceof RexInputRef)
            && Scalars.operands(expression).stream().allMatch(this::gives));
  }

  /** An expression that it {@link #gives}, over the stored columns. */
  RexNode read(RexNode expression) {
    return values.contains(expression) && !Scalars.columns(expression).isEmpty()
        ? value(expression)
        : Scalars.mapOperands(expression, this::read);
  }

  private static List<RexNode> inOrder(RelationScan table, Collection<RexNode> expressions) {
    return expressions.stream()
        .distinct()
        .sorted(Comparator.comparing(it -> Fingerprint.of(byColumnIds(table, it))))
        .toList();
  }
}
