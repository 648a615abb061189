package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.rel.Window;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An OFFSET and LIMIT of which one is no constant, as a filter on row numbers: {@code offset <
 * row_number ≤ offset + limit}. WITH TIES bounds the rank instead.
 */
record ComputedCut(
    Placeholders placeholders, @Nullable Expr offset, @Nullable Expr limit, boolean withTies) {

  /** The rows that it keeps, in no order. */
  RelNode applyTo(RelNode input, List<RelFieldCollation> keys) {
    int width = input.getRowType().getFieldCount();
    RelNode rows = Window.ranking(input, keys, WindowCall.Function.ROW_NUMBER);
    Expr skipped = Functions.internal("row_offset", Type.BIGINT, List.of(orElse(offset, 0)));
    List<RexNode> conditions = new ArrayList<>();
    if (offset != null) {
      conditions.add(compare(Comparison.GREATER, width, skipped));
    }
    if (limit != null) {
      rows = withTies ? Window.ranking(rows, keys, WindowCall.Function.RANK) : rows;
      List<Expr> counts = List.of(skipped, orElse(limit, Long.MAX_VALUE));
      Expr last = Functions.internal("last_row", Type.BIGINT, counts);
      conditions.add(compare(Comparison.LESS_OR_EQUAL, withTies ? width + 1 : width, last));
    }
    return Rels.project(Rels.filter(rows, Rexes.and(conditions)), Rexes.columns(input));
  }

  private RexNode compare(Comparison comparison, int column, Expr bound) {
    return Rexes.compare(
        comparison, Rexes.column(column, Type.BIGINT), placeholders.lower(bound, 0));
  }

  private static Expr orElse(@Nullable Expr count, long otherwise) {
    Expr constant = new Expr.Literal(Value.of(Type.BIGINT, otherwise));
    return count == null
        ? constant
        : new Expr.Special(Expr.Form.COALESCE, List.of(count, constant), Type.BIGINT);
  }
}
