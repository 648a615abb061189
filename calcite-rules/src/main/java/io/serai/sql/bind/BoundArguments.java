package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/**
 * The arguments of a statement such as EXECUTE, which see no rows.
 *
 * @param parameterTypes of the {@code $1}, {@code $2} and so on that they use in their turn
 */
public record BoundArguments(List<Expr> arguments, List<Type> parameterTypes) {
  static BoundArguments bind(Context context, List<Expression> written, List<Type> types) {
    ExpressionBinder binder = new ExpressionBinder(context, Scope.NONE, Clause.ARGUMENT);
    List<Expr> arguments = new ArrayList<>();
    for (Expression argument : written) {
      Type type = types.get(arguments.size());
      String place = "parameter $" + (arguments.size() + 1);
      arguments.add(context.coercions().argument(binder.bind(argument), place, type));
    }
    return new BoundArguments(arguments, context.parameters().types());
  }

  public List<Value> evaluate() {
    return arguments.stream().map(Constants::evaluate).toList();
  }
}
