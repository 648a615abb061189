package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Scalar subqueries, EXISTS, IN, ANY and ALL. */
final class Subqueries {
  private Subqueries() {}

  static Expr scalar(ExpressionBinder binder, Expression.Subquery subquery) {
    long mark = binder.context().budget().spent();
    Rows rows = bind(binder, subquery.query(), subquery.position());
    if (rows.names().size() != 1) {
      throw SqlState.SYNTAX_ERROR
          .error("subquery must return only one column")
          .at(subquery.position());
    }
    binder.subqueryNames().put(subquery, rows.names().get(0));
    return binder.hide(
        new Placeholders.Scalar(rows.node().getRelDigest()), rows.types().get(0), mark);
  }

  static Expr exists(ExpressionBinder binder, Expression.Exists exists) {
    long mark = binder.context().budget().spent();
    RelNode query = bind(binder, exists.query(), exists.position()).node();
    return binder.hide(new Placeholders.Exists(query.getRelDigest()), Type.BOOLEAN, mark);
  }

  static Expr quantified(ExpressionBinder binder, Expression.Quantified syntax) {
    long mark = binder.context().budget().spent();
    int position = syntax.position();
    Rows rows = bind(binder, syntax.query(), position);
    Operand operand = binder.bind(syntax.operand());
    if (rows.names().size() != 1) {
      throw SqlState.SYNTAX_ERROR
          .error("subquery has too " + (rows.names().isEmpty() ? "few" : "many") + " columns")
          .at(position);
    }
    List<Operand> pair = List.of(operand, rows.columns().get(0));
    Expr test = binder.coercions().call(syntax.symbol(), pair, position);
    Comparison comparison = Comparison.of(syntax.symbol());
    if (comparison == null) {
      throw SeraiException.unsupported("ANY or ALL with the operator " + syntax.symbol())
          .at(position);
    }
    // The comparison has cast its two sides to one kind. Each cast goes to its own side's query.
    RelNode values = rows.project(List.of(test.operands().get(1)));
    Placeholders.Any any =
        new Placeholders.Any(
            test.operands().get(0),
            syntax.all() ? comparison.negated() : comparison,
            values.getRelDigest());
    Expr found = binder.hide(any, Type.BOOLEAN, mark);
    return syntax.all() ? Predicates.not(found) : found;
  }

  private static Rows bind(ExpressionBinder binder, Query query, int position) {
    binder.clause().checkSubquery(position);
    return QueryBinder.typed(binder.context(), query, binder.scope());
  }
}
