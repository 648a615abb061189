package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Rels;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.ValueNeeded;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** VALUES. Rows of constants are worked out at once, so a long list is one node. */
final class ValuesBinder {
  private final ExpressionBinder binder;
  private final List<Type> types;
  private final List<RelNode> parts = new ArrayList<>();
  private List<List<Value>> constants = new ArrayList<>();
  private boolean hasDeferred;

  /** Gathers rows of the given types, whose expressions the binder has bound. */
  ValuesBinder(ExpressionBinder binder, List<Type> types) {
    this.binder = binder;
    this.types = types;
  }

  static Rows bind(Context context, Scope outer, Query.Values values) {
    ExpressionBinder binder = new ExpressionBinder(context, outer.inner(), Clause.VALUES);
    int width = widthOf(values);
    List<List<Operand>> rows = new ArrayList<>();
    for (List<Expression> row : values.rows()) {
      rows.add(row.stream().map(value -> bindValue(binder, value)).toList());
    }
    List<Type> types =
        IntStream.range(0, width)
            .mapToObj(i -> rows.stream().map(row -> row.get(i)).toList())
            .map(column -> context.coercions().commonType("VALUES", column))
            .toList();
    ValuesBinder gathered = new ValuesBinder(binder, types);
    for (List<Operand> row : rows) {
      gathered.add(i -> context.coercions().implicit(row.get(i), types.get(i)));
    }
    List<String> names = IntStream.rangeClosed(1, width).mapToObj(i -> "column" + i).toList();
    return Rows.like(gathered.node(), names, rows.get(0));
  }

  static int widthOf(Query.Values values) {
    int width = values.rows().get(0).size();
    for (List<Expression> row : values.rows()) {
      if (row.size() != width) {
        throw SqlState.SYNTAX_ERROR
            .error("VALUES lists must all be the same length")
            .at(row.get(0).start());
      }
    }
    return width;
  }

  /** A value that comes to a constant counts nothing towards the statement's size. */
  static Operand bindValue(ExpressionBinder binder, Expression value) {
    Budget budget = binder.context().budget();
    long mark = budget.spent();
    Operand operand = binder.bind(value);
    if (operand instanceof Operand.Typed typed
        && Constants.fold(typed.expr()) instanceof Expr.Constant constant) {
      budget.refund(mark);
      return new Operand.Typed(constant, operand.position());
    }
    return operand;
  }

  /** Adds the row whose columns the function gives. */
  void add(IntFunction<Expr> columns) {
    List<Expr> row = new ArrayList<>(types.size());
    List<Value> values = new ArrayList<>(types.size());
    for (int i = 0; i < types.size(); i++) {
      row.add(Constants.fold(columns.apply(i)));
      hasDeferred |= row.get(i) instanceof Expr.Deferred;
      if (row.get(i) instanceof Expr.Literal constant) {
        values.add(constant.value());
      }
    }
    if (values.size() == row.size()) {
      constants.add(values);
      return;
    }
    closeConstants();
    List<RexNode> outputs = row.stream().map(it -> binder.placeholders().lower(it, 0)).toList();
    parts.add(Rels.project(ConstantRows.unit(binder.context().cluster()), outputs));
  }

  RelNode node() {
    closeConstants();
    // With their values the rows are one node, which costs less than a kept node for each.
    if (hasDeferred && parts.size() > 1) {
      throw new ValueNeeded();
    }
    return Rels.union(parts);
  }

  private void closeConstants() {
    if (!constants.isEmpty()) {
      parts.add(new ConstantRows(binder.context().cluster(), types, constants));
      constants = new ArrayList<>();
    }
  }
}
