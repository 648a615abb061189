package io.serai.sql.planner.lower;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.serai.core.table.Filter;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.plan.Edges;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.planner.scalar.ArrayTest;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.PrefixTest;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The values that each column has in the rows that meet a scan's conditions. */
final class ScanFilters {
  private final List<Type> types;
  private final Map<Integer, Ordering> orders = new TreeMap<>();

  private record Point(Value value, Ordering order) implements Comparable<Point> {
    @Override
    public int compareTo(Point other) {
      return order.compare(value.word(), value.heap(), other.value.word(), other.value.heap());
    }
  }

  /** Merging two uses the first up, so that a long list is not copied for each of its items. */
  private record Values(RangeSet<Point> ranges, boolean nulls) {
    Values and(Values other) {
      ranges.removeAll(other.ranges.complement());
      return new Values(ranges, nulls && other.nulls);
    }

    Values or(Values other) {
      ranges.addAll(other.ranges);
      return new Values(ranges, nulls || other.nulls);
    }
  }

  private ScanFilters(List<Type> types) {
    this.types = types;
  }

  /** A row that would raise an error must be read, so nothing counts after what can fail. */
  static List<Filter> of(List<Integer> columnIds, List<Type> types, List<RexNode> conditions) {
    List<Filter> filters = new ArrayList<>();
    new ScanFilters(types)
        .ofAll(conditions.stream().takeWhile(it -> !Scalars.canFail(it)).toList())
        .forEach(
            (column, values) ->
                filters.add(
                    new Filter.Ranges(
                        columnIds.get(column),
                        values.ranges.asRanges().stream().map(ScanFilters::range).toList(),
                        values.nulls)));
    return filters;
  }

  private static Filter.Range range(Range<Point> range) {
    return new Filter.Range(
        range.hasLowerBound() ? range.lowerEndpoint().value : null,
        range.hasLowerBound() && range.lowerBoundType() == BoundType.CLOSED,
        range.hasUpperBound() ? range.upperEndpoint().value : null,
        range.hasUpperBound() && range.upperBoundType() == BoundType.CLOSED);
  }

  /** By position. A column that is not listed may hold anything. */
  private Map<Integer, Values> of(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (condition.getKind()) {
      case AND -> ofAll(operands);
      case OR -> ofAny(operands);
      case NOT -> ofNot(operands.get(0));
      case IS_NULL -> only(Keys.columnOf(operands.get(0)), TreeRangeSet.create(), true);
      default -> ofTest(condition);
    };
  }

  private Map<Integer, Values> ofAll(List<RexNode> conditions) {
    Map<Integer, Values> all = new TreeMap<>();
    conditions.forEach(it -> of(it).forEach((column, its) -> all.merge(column, its, Values::and)));
    return all;
  }

  private Map<Integer, Values> ofAny(List<RexNode> branches) {
    Map<Integer, Values> any = new TreeMap<>(of(branches.get(0)));
    for (int i = 1; i < branches.size() && !any.isEmpty(); i++) {
      Map<Integer, Values> branch = of(branches.get(i));
      any.keySet().retainAll(branch.keySet());
      any.replaceAll((column, values) -> values.or(Objects.requireNonNull(branch.get(column))));
    }
    return any;
  }

  private Map<Integer, Values> ofNot(RexNode negated) {
    if (negated.isA(SqlKind.IS_NULL)) {
      return only(Keys.columnOf(Scalars.operands(negated).get(0)), Range.all());
    }
    if (Restriction.alternatives(negated).isEmpty()) {
      return compared(Keys.columnOf(negated), Comparison.EQUAL, Value.FALSE);
    }
    // Comparisons of one column are false for just those values that none is true of.
    Map<Integer, Values> others = new TreeMap<>(of(negated));
    others.replaceAll(
        (column, values) -> new Values(TreeRangeSet.create(values.ranges.complement()), false));
    return others;
  }

  private Map<Integer, Values> ofTest(RexNode condition) {
    Restriction restriction = Restriction.of(condition);
    if (restriction != null && restriction.constant() instanceof Expr.Literal literal) {
      return compared(restriction.column(), restriction.comparison(), literal.value());
    }
    ArrayTest list = ArrayTest.of(condition);
    if (list != null && list.array() instanceof Expr.Literal literal) {
      return among(Keys.columnOf(list.subject()), literal.value());
    }
    PrefixTest prefix = PrefixTest.of(condition);
    if (prefix != null && prefix.constant() instanceof Expr.Literal) {
      return startingWith(Keys.columnOf(prefix.subject()), prefix);
    }
    return compared(Keys.columnOf(condition), Comparison.EQUAL, Value.TRUE);
  }

  private Map<Integer, Values> compared(int column, Comparison comparison, Value constant) {
    if (!isComparable(column, constant.type())) {
      return Map.of();
    }
    Point point = point(column, constant);
    return switch (comparison) {
      case EQUAL -> only(column, Range.singleton(point));
      case LESS -> only(column, Range.lessThan(point));
      case LESS_OR_EQUAL -> only(column, Range.atMost(point));
      case GREATER -> only(column, Range.greaterThan(point));
      case GREATER_OR_EQUAL -> only(column, Range.atLeast(point));
      case NOT_EQUAL ->
          only(
              column,
              TreeRangeSet.create(List.of(Range.lessThan(point), Range.greaterThan(point))),
              false);
    };
  }

  private Map<Integer, Values> among(int column, Value array) {
    if (!isComparable(column, array.type().element())) {
      return Map.of();
    }
    RangeSet<Point> elements = TreeRangeSet.create();
    int count = array.isNull() ? 0 : Composites.count(array.word(), array.heap());
    for (int i = 0; i < count; i++) {
      Value element = array.member(i);
      if (!element.isNull()) {
        elements.add(Range.singleton(point(column, element)));
      }
    }
    return only(column, elements, false);
  }

  private Map<Integer, Values> startingWith(int column, PrefixTest prefix) {
    List<Selection.Bound> bounds = new ArrayList<>();
    if (!isComparable(column, Type.TEXT)
        || !Edges.addBounds(new IndexScan.Edge(column, prefix.test(), prefix.constant()), bounds)) {
      return Map.of();
    }
    return only(
        column,
        Range.closed(
            point(column, Objects.requireNonNull(bounds.get(0).low())),
            point(column, Objects.requireNonNull(bounds.get(0).high()))));
  }

  private boolean isComparable(int column, Type constant) {
    return column >= 0
        && types.get(column).hasOrder()
        && types.get(column).members().isEmpty()
        && Keys.compareAlike(types.get(column).kind(), constant.kind());
  }

  private Point point(int column, Value value) {
    Type type = types.get(column);
    return new Point(
        Value.of(type, value.word(), value.heap()),
        orders.computeIfAbsent(column, first -> Ordering.of(type)));
  }

  private static Map<Integer, Values> only(int column, Range<Point> range) {
    return only(column, TreeRangeSet.create(List.of(range)), false);
  }

  private static Map<Integer, Values> only(int column, RangeSet<Point> ranges, boolean nulls) {
    return column < 0 ? Map.of() : Map.of(column, new Values(ranges, nulls));
  }
}
