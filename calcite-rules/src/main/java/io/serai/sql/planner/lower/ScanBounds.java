package io.serai.sql.planner.lower;

import io.serai.core.table.Selection;
import io.serai.core.table.Selection.Bound;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The range of each column outside which no row meets a scan's conditions. */
final class ScanBounds {
  private ScanBounds() {}

  /** The columns, with the hints that known constants in conditions over just those give. */
  static Selection select(List<Integer> columnIds, List<Type> types, List<RexNode> conditions) {
    Map<Integer, Bound> bounds = new TreeMap<>();
    for (RexNode condition : conditions) {
      List<Restriction> alternatives = Restriction.alternatives(condition);
      int column = alternatives.isEmpty() ? -1 : alternatives.get(0).column();
      if (column < 0
          || alternatives.stream().anyMatch(it -> it.constant() instanceof Expr.Deferred)) {
        continue;
      }
      Type type = types.get(column);
      Comparator<Value> order = order(type);
      List<Value> values =
          alternatives.stream().map(it -> asStored(it.constant().value(), type)).toList();
      boolean hasLow = alternatives.stream().allMatch(Restriction::boundsBelow);
      boolean hasHigh = alternatives.stream().allMatch(Restriction::boundsAbove);
      if (hasLow || hasHigh) {
        Bound bound =
            new Bound(
                columnIds.get(column),
                hasLow ? values.stream().min(order).orElseThrow() : null,
                hasHigh ? values.stream().max(order).orElseThrow() : null);
        bounds.merge(column, bound, (a, b) -> intersect(a, b, order));
      }
    }
    return new Selection(columnIds, List.copyOf(bounds.values()))
        .withFilters(ScanFilters.of(columnIds, types, conditions));
  }

  private static Bound intersect(Bound a, Bound b, Comparator<Value> order) {
    return new Bound(
        a.columnId(),
        tighter(a.low(), b.low(), BinaryOperator.maxBy(order)),
        tighter(a.high(), b.high(), BinaryOperator.minBy(order)));
  }

  private static @Nullable Value tighter(
      @Nullable Value a, @Nullable Value b, BinaryOperator<Value> choice) {
    return a == null ? b : b == null ? a : choice.apply(a, b);
  }

  /**
   * With the column's scale or padding where that keeps its value, so that a key can be looked up.
   */
  private static Value asStored(Value value, Type type) {
    Value given = Value.of(type, value.word(), value.heap());
    if (type.kind() != Kind.NUMERIC && type.kind() != Kind.CHAR) {
      return given;
    }
    Value fitted = Rexes.valueOf(Scalars.fold(Scalars.cast(Rexes.literal(value), type)));
    return fitted != null && order(type).compare(fitted, given) == 0 ? fitted : given;
  }

  private static Comparator<Value> order(Type type) {
    Ordering ordering = Ordering.of(type);
    return (a, b) -> ordering.compare(a.word(), a.heap(), b.word(), b.heap());
  }
}
