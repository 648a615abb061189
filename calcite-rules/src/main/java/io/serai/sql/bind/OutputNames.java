package io.serai.sql.bind;

import io.serai.sql.syntax.Expression;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The name that PostgreSQL gives an output column that has no AS. */
final class OutputNames {
  private OutputNames() {}

  static String of(Expression expression, Map<Expression, String> subqueries) {
    String own = ownName(expression, subqueries);
    return own == null ? fallback(expression) : own;
  }

  /** A name that also shows through a cast or a CASE around the expression. */
  private static @Nullable String ownName(
      @Nullable Expression expression, Map<Expression, String> subqueries) {
    if (expression instanceof Expression.Column column) {
      return column.name().name();
    }
    if (expression instanceof Expression.Call call) {
      return call.name().name();
    }
    if (expression instanceof Expression.Grouping) {
      return "grouping";
    }
    if (expression instanceof Expression.Subscript subscript) {
      return ownName(subscript.operand(), subqueries);
    }
    if (expression instanceof Expression.FieldOf field) {
      return field.name();
    }
    if (expression instanceof Expression.Star star) {
      return star.qualifier().get(star.qualifier().size() - 1);
    }
    if (expression instanceof Expression.Array || expression instanceof Expression.ArrayOfQuery) {
      return "array";
    }
    if (expression instanceof Expression.Row) {
      return "row";
    }
    if (expression instanceof Expression.Choice choice) {
      return choice.chooser().name().toLowerCase(Locale.ROOT);
    }
    if (expression instanceof Expression.Cast cast) {
      return ownName(cast.operand(), subqueries);
    }
    if (expression instanceof Expression.Collate collate) {
      return ownName(collate.operand(), subqueries);
    }
    if (expression instanceof Expression.Case choice) {
      return ownName(choice.otherwise(), subqueries);
    }
    return expression instanceof Expression.Exists ? "exists" : subqueries.get(expression);
  }

  private static String fallback(Expression expression) {
    if (expression instanceof Expression.Cast cast) {
      return cast.type().name().name();
    }
    if (expression instanceof Expression.Collate collate) {
      return fallback(collate.operand());
    }
    return expression instanceof Expression.Case ? "case" : "?column?";
  }
}
