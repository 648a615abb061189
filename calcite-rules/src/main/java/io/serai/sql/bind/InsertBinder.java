package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.core.error.SqlState;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** INSERT as a query for whole new rows. */
final class InsertBinder {
  private final Context context;
  private final Scope scope;
  private final LocalTable table;
  private final Statement.Insert insert;

  /** For each of the table's columns, its place in the statement's list; -1 if it has none. */
  private final int[] sources;

  private final Map<Integer, Expr> defaults = new HashMap<>();

  InsertBinder(Context context, Scope scope, LocalTable table, Statement.Insert insert) {
    this.context = context;
    this.scope = scope;
    this.table = table;
    this.insert = insert;
    this.sources = new int[table.columns().size()];
    Arrays.setAll(sources, i -> insert.columns().isEmpty() ? i : -1);
    for (int i = 0; i < insert.columns().size(); i++) {
      Name name = insert.columns().get(i);
      int column = table.columns().indexOf(ChangeBinder.column(context, table, name));
      if (sources[column] >= 0) {
        throw SqlState.DUPLICATE_COLUMN
            .error("column \"" + name + "\" specified more than once")
            .at(name.position());
      }
      sources[column] = i;
    }
  }

  RelNode bind() {
    Query query = insert.rows();
    if (query == null) {
      return fromValues(List.of(List.of()));
    }
    // Only in bare VALUES does each value go straight to its column's type.
    if (query.body() instanceof Query.Values values
        && query.with().tables().isEmpty()
        && query.orderBy().isEmpty()
        && query.limit().equals(Query.Limit.NONE)) {
      List<Expression> first = values.rows().get(0);
      checkWidth(ValuesBinder.widthOf(values), i -> first.get(i).start());
      return fromValues(values.rows());
    }
    Rows rows = QueryBinder.bind(context, query, scope);
    List<Operand> row = rows.columns();
    checkWidth(row.size(), i -> row.get(i).position());
    return rows.project(
        IntStream.range(0, sources.length)
            .mapToObj(i -> isGiven(i, row) ? assigned(i, row.get(sources[i])) : defaultOf(i))
            .toList());
  }

  private RelNode fromValues(List<List<Expression>> rows) {
    ExpressionBinder binder = new ExpressionBinder(context, scope.inner(), Clause.VALUES);
    ValuesBinder gathered = new ValuesBinder(binder, table.layout().types());
    for (List<Expression> row : rows) {
      IntFunction<Expr> columns =
          i ->
              isGiven(i, row) && !(row.get(sources[i]) instanceof Expression.Default)
                  ? assigned(i, ValuesBinder.bindValue(binder, row.get(sources[i])))
                  : defaultOf(i);
      gathered.add(
          rows.size() == 1 ? columns : i -> VolatileCalls.madeNow(context, columns.apply(i)));
    }
    return gathered.node();
  }

  private boolean isGiven(int column, List<?> row) {
    return sources[column] >= 0 && sources[column] < row.size();
  }

  private Expr assigned(int column, Operand value) {
    Attribute attribute = table.columns().get(column);
    return context.coercions().assigned(value, attribute.name(), attribute.type());
  }

  private Expr defaultOf(int column) {
    return defaults.computeIfAbsent(column, i -> Defaults.of(context, table.columns().get(i)));
  }

  private void checkWidth(int width, IntFunction<Integer> positions) {
    int listed = insert.columns().size();
    int most = listed == 0 ? sources.length : listed;
    if (width > most) {
      throw SqlState.SYNTAX_ERROR
          .error("INSERT has more expressions than target columns")
          .at(positions.apply(most));
    }
    if (width < listed) {
      throw SqlState.SYNTAX_ERROR
          .error("INSERT has more target columns than expressions")
          .at(insert.columns().get(width).position());
    }
  }
}
