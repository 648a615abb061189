package io.serai.sql.planner.cost;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.keep.Attempt;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The share of rows that meet conditions, if columns are independent and evenly spread. */
final class Selectivity {
  static final double UNKNOWN = 1.0 / 3;
  private static final double LEAST = 1e-3;

  private final IntFunction<OfColumn> columns;
  private final boolean guessesParameters;

  /** Part of a column's range, whose ends are 0 and 1. */
  private record Span(double from, double to) {
    Span intersect(Span other) {
      return new Span(Math.max(from, other.from), Math.min(to, other.to));
    }
  }

  Selectivity(IntFunction<OfColumn> columns) {
    this(columns, false);
  }

  Selectivity(IntFunction<OfColumn> columns, boolean guessesParameters) {
    this.columns = columns;
    this.guessesParameters = guessesParameters;
  }

  double of(List<RexNode> conditions) {
    double share = 1;
    Map<RexNode, Span> spans = new HashMap<>();
    for (RexNode condition : conditions) {
      Restriction restriction = Restriction.of(condition);
      Span span = restriction == null ? null : span(restriction);
      if (restriction == null || span == null) {
        share *= of(condition);
      } else {
        spans.merge(restriction.subject(), span, Span::intersect);
      }
    }
    for (Span span : spans.values()) {
      share *= Math.max(LEAST, span.to() - span.from());
    }
    return share;
  }

  /** What is known of an expression's values. */
  OfColumn column(RexNode expression) {
    int column = Keys.columnOf(expression);
    if (column >= 0) {
      return columns.apply(column);
    }
    if (Attempt.isEvidence(expression)) {
      return Estimate.drawnFrom(1);
    }
    double distinct = 1;
    for (int read : Scalars.columns(expression)) {
      distinct = Math.max(distinct, columns.apply(read).distinct());
    }
    return Estimate.drawnFrom(expression.isA(SqlKind.IS_NULL) ? Math.min(2, distinct) : distinct);
  }

  private double of(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (condition.getKind()) {
      case AND -> of(operands);
      case OR ->
          Math.min(1, operands.stream().mapToDouble(it -> of(Conditions.conjuncts(it))).sum());
      case NOT -> Math.max(LEAST, 1 - of(operands));
      case IS_NULL -> Math.max(LEAST, column(operands.get(0)).nullFraction());
      case EQUALS -> equal(operands.get(0), operands.get(1));
      case NOT_EQUALS -> Math.max(LEAST, 1 - equal(operands.get(0), operands.get(1)));
      default -> UNKNOWN;
    };
  }

  private double equal(RexNode a, RexNode b) {
    return a.equals(b) ? 1 : 1 / Math.max(column(a).distinct(), column(b).distinct());
  }

  private @Nullable Span span(Restriction restriction) {
    OfColumn column = column(restriction.subject());
    double min = position(column.min());
    if (restriction.boundsBelow() == restriction.boundsAbove() || Double.isNaN(min)) {
      return null;
    }
    if (guessesParameters && restriction.constant() instanceof Expr.Deferred) {
      // One end leaves a third of the rows, and two ends almost none.
      return restriction.boundsBelow() ? new Span(1 - UNKNOWN, 1) : new Span(0, UNKNOWN);
    }
    double at = (position(restriction.constant().value()) - min) / (position(column.max()) - min);
    if (!Double.isFinite(at)) {
      return null;
    }
    at = Math.max(0, Math.min(1, at));
    return restriction.boundsBelow() ? new Span(at, 1) : new Span(0, at);
  }

  /** Where a value lies on a line, or NaN if its type has no such line. */
  private static double position(@Nullable Value value) {
    if (value == null || value.isNull()) {
      return Double.NaN;
    }
    return switch (value.type().kind()) {
      case SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> (double) value.word();
      case REAL, DOUBLE, NUMERIC -> Double.parseDouble(value.toString());
      default -> Double.NaN;
    };
  }
}
