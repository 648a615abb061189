package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Rels;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A bound ORDER BY, OFFSET and LIMIT. */
record Sorting(List<RelFieldCollation> keys, long offset, @Nullable Long limit) {

  static Sorting bind(ExpressionBinder binder, Targets targets, Query query) {
    // A column that is named again can break no tie.
    Map<Integer, RelFieldCollation> keys = new LinkedHashMap<>();
    for (Query.SortItem item : query.orderBy()) {
      int column = targets.sortColumn(item.value());
      keys.putIfAbsent(
          column,
          new RelFieldCollation(
              column,
              item.descending() ? Direction.DESCENDING : Direction.ASCENDING,
              item.nullsFirst() ? NullDirection.FIRST : NullDirection.LAST));
    }
    Query.Limit limit = query.limit();
    if (limit.withTies() && limit.count() != null) {
      throw SeraiException.unsupported("FETCH … WITH TIES").at(limit.count().start());
    }
    Long offset = count(binder.in(Clause.OFFSET), limit.offset());
    return new Sorting(
        List.copyOf(keys.values()),
        offset == null ? 0 : offset,
        count(binder.in(Clause.LIMIT), limit.count()));
  }

  RelNode applyTo(RelNode input) {
    return keys.isEmpty() && offset == 0 && limit == null
        ? input
        : Rels.sort(input, keys, offset, limit);
  }

  private static @Nullable Long count(ExpressionBinder binder, @Nullable Expression syntax) {
    if (syntax == null) {
      return null;
    }
    Clause clause = binder.clause();
    Expr expr = binder.coercions().argument(binder.bind(syntax), clause.name(), Type.BIGINT);
    if (!Constants.isConstant(expr)) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error("argument of " + clause + " must not contain variables")
          .at(syntax.start());
    }
    Value count = Constants.evaluate(expr);
    if (count.isNull()) {
      return null;
    }
    if (count.word() < 0) {
      SqlState state =
          clause == Clause.LIMIT
              ? SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE
              : SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE;
      throw state.error(clause + " must not be negative").at(syntax.start());
    }
    return count.word();
  }
}
