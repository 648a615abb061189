package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Rels;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Volatiles;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A bound ORDER BY, DISTINCT ON, OFFSET and LIMIT.
 *
 * @param distinctKeys how many of the first keys DISTINCT ON names
 */
record Sorting(Context context, List<RelFieldCollation> keys, int distinctKeys, Cut cut) {

  static Sorting bind(ExpressionBinder binder, Targets targets, Query query) {
    // A column that is named again can break no tie.
    Map<Integer, RelFieldCollation> keys = new LinkedHashMap<>();
    for (Query.SortItem item : query.orderBy()) {
      int column = targets.sortColumn(item.value(), "ORDER BY");
      keys.putIfAbsent(column, key(column, item.descending(), item.nullsFirst()));
    }
    int distinctKeys =
        query.body() instanceof Query.Select select
            ? addDistinctOn(select.distinctOn(), targets, keys)
            : 0;
    Query.Limit limit = query.limit();
    if (limit.withTies() && query.orderBy().isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error("WITH TIES cannot be specified without ORDER BY clause");
    }
    Long offset = count(binder.in(Clause.OFFSET), limit.offset());
    Long count = count(binder.in(Clause.LIMIT), limit.count());
    if (limit.withTies() && count == null && limit.count() instanceof Expression.Literal) {
      throw SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE.error(
          "row count cannot be null in FETCH FIRST ... WITH TIES clause");
    }
    Cut.Unit unit = limit.withTies() ? Cut.Unit.ROWS_WITH_TIES : Cut.Unit.ROWS;
    Cut cut = new Cut(offset == null ? 0 : offset, count, unit);
    return new Sorting(binder.context(), List.copyOf(keys.values()), distinctKeys, cut);
  }

  RelNode applyTo(RelNode input) {
    RelNode rows = input;
    if (distinctKeys > 0) {
      List<Integer> partition =
          keys.stream().limit(distinctKeys).map(RelFieldCollation::getFieldIndex).toList();
      rows = TopN.of(rows, partition, keys.subList(distinctKeys, keys.size()), Cut.FIRST_ROW);
    }
    if (cut.unit() == Cut.Unit.ROWS_WITH_TIES) {
      return Rels.sort(TopN.of(rows, List.of(), keys, cut), keys, 0, null);
    }
    if (!keys.isEmpty()) {
      return Rels.sort(rows, keys, cut.offset(), cut.limit());
    }
    return cut.offset() == 0 && cut.limit() == null
        ? rows
        : Rels.sort(ViewOrders.restore(context, rows), keys, cut.offset(), cut.limit());
  }

  /** Adds the columns that ORDER BY lacks, and returns how many there are in all. */
  private static int addDistinctOn(
      List<Expression> distinctOn, Targets targets, Map<Integer, RelFieldCollation> keys) {
    Map<Integer, Expression> distinct = new LinkedHashMap<>();
    distinctOn.forEach(key -> distinct.putIfAbsent(targets.sortColumn(key, "DISTINCT ON"), key));
    distinct.keySet().forEach(column -> keys.putIfAbsent(column, key(column, false, false)));
    boolean followsOther = false;
    for (int column : new ArrayList<>(keys.keySet())) {
      Expression written = distinct.get(column);
      if (written != null && followsOther) {
        throw SqlState.INVALID_COLUMN_REFERENCE
            .error("SELECT DISTINCT ON expressions must match initial ORDER BY expressions")
            .at(written.start());
      }
      followsOther |= written == null;
    }
    return distinct.size();
  }

  private static RelFieldCollation key(int column, boolean descending, boolean nullsFirst) {
    return new RelFieldCollation(
        column,
        descending ? Direction.DESCENDING : Direction.ASCENDING,
        nullsFirst ? NullDirection.FIRST : NullDirection.LAST);
  }

  private static @Nullable Long count(ExpressionBinder binder, @Nullable Expression syntax) {
    if (syntax == null) {
      return null;
    }
    Clause clause = binder.clause();
    Expr expr = binder.coercions().argument(binder.bind(syntax), clause.name(), Type.BIGINT);
    Value count = constant(expr, clause.name(), syntax);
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

  /** The value of the argument of a construct, such as LIMIT, that takes no column. */
  static Value constant(Expr expr, String construct, Expression syntax) {
    if (Volatiles.areIn(expr)) {
      throw SeraiException.unsupported("a volatile function in " + construct).at(syntax.start());
    }
    if (!Constants.isConstant(expr)) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error("argument of " + construct + " must not contain variables")
          .at(syntax.start());
    }
    return Constants.evaluate(expr);
  }
}
