package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Volatiles;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Expression.CallClauses;
import io.serai.sql.system.SystemCatalog;
import java.util.List;
import java.util.stream.Collectors;

/** Operators, and calls of functions by name. */
final class Calls {
  private Calls() {}

  static Expr operator(ExpressionBinder binder, Expression.Operator operator) {
    List<Operand> operands =
        binder.bind(PathArguments.asText(operator.symbol(), operator.operands()));
    return binder.coercions().call(operator.symbol(), operands, operator.position());
  }

  static Expr call(ExpressionBinder binder, Expression.Call call) {
    String name = call.name().name();
    requireBuiltIn(binder, call);
    if (WindowCalls.isWindowCall(call)) {
      return WindowCalls.bind(binder, call);
    }
    if (Aggregates.isAggregate(name)) {
      return Aggregates.bind(binder, call);
    }
    Expr result =
        Volatiles.exists(name)
            ? binder.context().volatileCalls().bind(binder, call)
            : Variadics.isUsedIn(call)
                ? Variadics.bind(binder, call)
                : scalar(
                    binder,
                    name,
                    binder.bind(PathArguments.asText(name, NamedArguments.inOrder(call))),
                    call.position());
    SetCalls.check(binder, result, call.position());
    if (!call.clauses().equals(CallClauses.NONE)) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error(
              "%s specified, but %s is not an aggregate function"
                  .formatted(firstClause(call.clauses()), name))
          .at(call.position());
    }
    return result;
  }

  static SeraiException undefined(Expression.Call call, List<Operand> arguments) {
    String types =
        arguments.stream().map(it -> Coercions.nameOf(it.type())).collect(Collectors.joining(", "));
    return SqlState.UNDEFINED_FUNCTION
        .error("function " + call.name() + "(" + types + ") does not exist")
        .hint(
            "No function matches the given name and argument types."
                + " You might need to add explicit type casts.")
        .at(call.position());
  }

  private static Expr scalar(
      ExpressionBinder binder, String name, List<Operand> arguments, int position) {
    Expr fromSession = SessionFunctions.call(binder.context(), name, arguments, position);
    if (fromSession != null) {
      return fromSession;
    }
    // A type's name casts its argument, as in date(created_at).
    Type type = TypeNames.builtIn(name);
    if (type != null && arguments.size() == 1) {
      Type from = arguments.get(0).type();
      if (from == null || Functions.cast(from, type, Coercion.EXPLICIT) != null) {
        return binder.coercions().explicit(arguments.get(0), type, position);
      }
    }
    return binder.coercions().call(name, arguments, position);
  }

  private static void requireBuiltIn(ExpressionBinder binder, Expression.Call call) {
    List<String> parts = SearchPath.withinDatabase(call.name().parts(), call.position());
    String home = SystemCatalog.schemaOfFunction(call.name().name());
    if (parts.size() > 1 && !parts.get(0).equals(home)) {
      List<Operand> arguments = binder.bind(call.arguments());
      if (!SystemCatalog.isSystemSchema(parts.get(0))) {
        Coercions.at(call.position(), () -> binder.context().catalog().requireSchema(parts.get(0)));
      }
      throw undefined(call, arguments);
    }
  }

  private static String firstClause(CallClauses clauses) {
    if (clauses.star() || clauses.distinct()) {
      return clauses.star() ? "*" : "DISTINCT";
    }
    if (clauses.withinGroup()) {
      return "WITHIN GROUP";
    }
    return clauses.orderBy().isEmpty() ? "FILTER" : "ORDER BY";
  }
}
