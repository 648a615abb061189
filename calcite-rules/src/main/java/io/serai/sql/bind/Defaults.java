package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Written;

/** The DEFAULT expressions of columns. */
final class Defaults {
  private Defaults() {}

  /** Checks a new default, and gives the text to store. */
  static String text(Context context, Name column, Type type, Written<Expression> written) {
    Operand operand = bind(context, written.tree());
    Expr value = context.coercions().assigned(operand, column.text(), type);
    // An instant must not move with the time zone of each session that inserts a row.
    boolean isInstant =
        (written.tree() instanceof Expression.Literal
                || (written.tree() instanceof Expression.Cast cast
                    && cast.operand() instanceof Expression.Literal))
            && type.kind() == Kind.TIMESTAMPTZ;
    return isInstant && value instanceof Expr.Literal constant && !constant.value().isNull()
        ? Quoting.string(constant.value().toString())
        : written.text();
  }

  static Expr of(Context statement, Attribute column) {
    if (column.defaultSql() == null) {
      return new Expr.Literal(Value.nullOf(column.type()));
    }
    Context context = statement.forStored(Lifetime.STORED, statement.zone());
    String sql = column.defaultSql();
    // A position would lie in a text that the user is not looking at.
    return Coercions.at(
        0,
        () -> {
          Operand operand = bind(context, Parser.expression(sql));
          return Constants.fold(
              context.coercions().assigned(operand, column.name(), column.type()));
        });
  }

  private static Operand bind(Context context, Expression value) {
    return new ExpressionBinder(context, Scope.NONE, Clause.DEFAULT).bind(value);
  }
}
