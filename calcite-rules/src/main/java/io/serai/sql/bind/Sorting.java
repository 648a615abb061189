package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Rels;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Volatiles;
import io.serai.sql.function.number.RowCounts;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A bound ORDER BY, DISTINCT ON, OFFSET and LIMIT.
 *
 * @param distinctKeys how many of the first keys DISTINCT ON names
 * @param computed takes the place of the cut if a count is no constant
 */
record Sorting(
    Context context,
    List<RelFieldCollation> keys,
    int distinctKeys,
    Cut cut,
    @Nullable ComputedCut computed) {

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
    ExpressionBinder counts = new ExpressionBinder(binder.context(), binder.scope(), Clause.LIMIT);
    Expr skipped = count(counts.in(Clause.OFFSET), limit.offset());
    Expr kept = count(counts, limit.count());
    List<RelFieldCollation> order = List.copyOf(keys.values());
    if (!Stream.of(skipped, kept).filter(Objects::nonNull).allMatch(Constants::isConstant)) {
      ComputedCut computed =
          new ComputedCut(counts.placeholders(), skipped, kept, limit.withTies());
      return new Sorting(
          binder.context(), order, distinctKeys, new Cut(0, null, Cut.Unit.ROWS), computed);
    }
    Long offset = value(skipped, limit.offset(), RowCounts::offset);
    Long count = value(kept, limit.count(), rows -> RowCounts.last(0, rows));
    if (limit.withTies() && count == null && limit.count() instanceof Expression.Literal) {
      throw SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE.error(
          "row count cannot be null in FETCH FIRST ... WITH TIES clause");
    }
    Cut.Unit unit = limit.withTies() ? Cut.Unit.ROWS_WITH_TIES : Cut.Unit.ROWS;
    Cut cut = new Cut(offset == null ? 0 : offset, count, unit);
    return new Sorting(binder.context(), order, distinctKeys, cut, null);
  }

  RelNode applyTo(RelNode input) {
    RelNode rows = input;
    if (distinctKeys > 0) {
      List<Integer> partition =
          keys.stream().limit(distinctKeys).map(RelFieldCollation::getFieldIndex).toList();
      rows = TopN.of(rows, partition, keys.subList(distinctKeys, keys.size()), Cut.FIRST_ROW);
    }
    if (computed != null) {
      rows = computed.applyTo(keys.isEmpty() ? ViewOrders.restore(context, rows) : rows, keys);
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

  private static @Nullable Expr count(ExpressionBinder binder, @Nullable Expression syntax) {
    if (syntax == null) {
      return null;
    }
    String clause = binder.clause().name();
    Expr count = binder.coercions().argument(binder.bind(syntax), clause, Type.BIGINT);
    Placeholders.Reference column = binder.placeholders().firstReference();
    requireFixed(
        count, column != null, clause, column == null ? syntax.start() : column.position());
    return count;
  }

  private static @Nullable Long value(
      @Nullable Expr count, @Nullable Expression syntax, LongUnaryOperator check) {
    if (count == null || syntax == null) {
      return null;
    }
    Value value = Constants.evaluate(count);
    return value.isNull()
        ? null
        : Coercions.at(syntax.start(), () -> check.applyAsLong(value.word()));
  }

  /** The value of the argument of a construct, such as a frame, that takes no column. */
  static Value constant(Expr expr, String construct, Expression syntax) {
    requireFixed(expr, !Constants.isConstant(expr), construct, syntax.start());
    return Constants.evaluate(expr);
  }

  private static void requireFixed(Expr expr, boolean readsColumn, String construct, int position) {
    if (Volatiles.areIn(expr)) {
      throw SeraiException.unsupported("a volatile function in " + construct).at(position);
    }
    if (readsColumn) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error("argument of " + construct + " must not contain variables")
          .at(position);
    }
  }
}
