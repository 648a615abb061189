package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests of rows that are written out, as in {@code (a, b) < (c, d)}. They are tests of their
 * fields, under the usual logic of NULL, which a comparison of two values of a row type does not
 * follow.
 *
 * @param position where errors point
 */
record RowComparisons(Coercions coercions, int position) {

  /** Null if the expression is no such test. */
  static @Nullable Expr bind(ExpressionBinder binder, Expression syntax) {
    RowComparisons rows = new RowComparisons(binder.coercions(), syntax.position());
    if (syntax instanceof Expression.Operator operator) {
      return operator.operands().size() == 2 && isRow(operator.operands().get(0))
          ? rows.operator(binder, operator)
          : null;
    }
    if (!(syntax instanceof Expression.Infix infix) || !isRow(infix.operand())) {
      return null;
    }
    if (syntax instanceof Expression.DistinctFrom test && isRow(test.other())) {
      return rows.distinctFrom(
          fields(binder, test.operand()), fields(binder, test.other()), test.negated());
    }
    if (syntax instanceof Expression.Is is && is.test() == Expression.Test.NULL) {
      return rows.isNull(fields(binder, is.operand()), is.negated());
    }
    if (syntax instanceof Expression.InList list) {
      List<Expr> tests = new ArrayList<>();
      list.items().forEach(item -> tests.add(rows.apply(binder, "=", list.operand(), item)));
      Expr any = Predicates.connect(Expr.Form.OR, tests);
      return list.negated() ? Predicates.not(any) : any;
    }
    return syntax instanceof Expression.Between between ? rows.between(binder, between) : null;
  }

  /** Those of a row that is written out. Anything else is its own only field. */
  static List<Operand> fields(ExpressionBinder binder, Expression syntax) {
    return syntax instanceof Expression.Row row
        ? RecordSyntax.fields(binder, row)
        : List.of(binder.bind(syntax));
  }

  /** Rows are ordered by their first fields that are not equal. */
  Expr compare(String symbol, List<Operand> left, List<Operand> right) {
    List<Expr> tests = pairwise(symbol, left, right);
    if (tests.isEmpty()) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error("cannot compare rows of zero length").at(position);
    }
    if (tests.size() == 1 || symbol.equals("=") || symbol.equals("<>")) {
      return Predicates.connect(symbol.equals("<>") ? Expr.Form.OR : Expr.Form.AND, tests);
    }
    if (Comparison.of(symbol) == null) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error("could not determine interpretation of row comparison operator " + symbol)
          .hint("Rows are compared with =, <>, <, <=, > or >=.")
          .at(position);
    }
    List<Expr> equal = pairwise("=", left, right);
    List<Expr> branches = new ArrayList<>();
    for (int i = 0; i + 1 < tests.size(); i++) {
      List<Expr> decides = List.of(Predicates.not(equal.get(i)), new Expr.Literal(Value.TRUE));
      branches.add(new Expr.Special(Expr.Form.COALESCE, decides, Type.BOOLEAN));
      branches.add(tests.get(i));
    }
    branches.add(tests.get(tests.size() - 1));
    // The bound on the first field changes no result, but an index or a join can use it.
    Expr bound = pairwise(symbol.charAt(0) + "=", left, right).get(0);
    return Predicates.connect(
        Expr.Form.AND, List.of(bound, new Expr.Special(Expr.Form.CASE, branches, Type.BOOLEAN)));
  }

  private static boolean isRow(Expression syntax) {
    return syntax instanceof Expression.Row;
  }

  private @Nullable Expr operator(ExpressionBinder binder, Expression.Operator operator) {
    Expression right = operator.operands().get(1);
    if (right instanceof Expression.Subquery subquery) {
      return Subqueries.compared(binder, operator, subquery.query());
    }
    return isRow(right)
        ? compare(
            operator.symbol(), fields(binder, operator.operands().get(0)), fields(binder, right))
        : null;
  }

  private Expr apply(ExpressionBinder binder, String symbol, Expression left, Expression right) {
    return coercions.typed(
        binder.bind(new Expression.Operator(symbol, List.of(left, right), position)));
  }

  private Expr between(ExpressionBinder binder, Expression.Between syntax) {
    List<Expr> orders = new ArrayList<>();
    orders.add(within(binder, syntax.operand(), syntax.low(), syntax.high()));
    if (syntax.symmetric()) {
      orders.add(within(binder, syntax.operand(), syntax.high(), syntax.low()));
    }
    Expr test = Predicates.connect(Expr.Form.OR, orders);
    return syntax.negated() ? Predicates.not(test) : test;
  }

  private Expr within(ExpressionBinder binder, Expression row, Expression low, Expression high) {
    return Predicates.connect(
        Expr.Form.AND, List.of(apply(binder, ">=", row, low), apply(binder, "<=", row, high)));
  }

  private Expr distinctFrom(List<Operand> left, List<Operand> right, boolean isNegated) {
    return isNegated
        ? Predicates.connect(Expr.Form.AND, pairwise("is not distinct from", left, right))
        : Predicates.connect(Expr.Form.OR, pairwise("is distinct from", left, right));
  }

  /** A row is NULL if all of its fields are, and not NULL if none is. */
  private Expr isNull(List<Operand> fields, boolean isNegated) {
    List<Expr> tests = new ArrayList<>();
    for (Operand field : fields) {
      Expr test =
          new Expr.Special(Expr.Form.IS_NULL, List.of(coercions.provisional(field)), Type.BOOLEAN);
      tests.add(isNegated ? Predicates.not(test) : test);
    }
    return Predicates.connect(Expr.Form.AND, tests);
  }

  private List<Expr> pairwise(String symbol, List<Operand> left, List<Operand> right) {
    if (left.size() != right.size()) {
      throw SqlState.SYNTAX_ERROR
          .error("unequal number of entries in row expressions")
          .at(position);
    }
    List<Expr> tests = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      Expr test = coercions.call(symbol, List.of(left.get(i), right.get(i)), position);
      if (!test.type().equals(Type.BOOLEAN)) {
        throw SqlState.DATATYPE_MISMATCH
            .error("row comparison operator must yield type boolean, not type " + test.type())
            .at(position);
      }
      tests.add(test);
    }
    return tests;
  }
}
