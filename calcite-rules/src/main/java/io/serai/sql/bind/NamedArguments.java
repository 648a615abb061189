package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.function.NamedParameters;
import io.serai.sql.syntax.Expression;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts the arguments that a call passes by name into their places. */
final class NamedArguments {
  private NamedArguments() {}

  static List<Expression> inOrder(Expression.Call call) {
    List<Expression> given = call.arguments();
    NamedParameters parameters =
        given.stream().anyMatch(Expression.Named.class::isInstance)
            ? NamedParameters.of(call.name().name())
            : null;
    if (parameters == null) {
      return given;
    }
    Map<Integer, Expression> placed = new TreeMap<>();
    boolean namesHaveBegun = false;
    for (Expression argument : given) {
      if (argument instanceof Expression.Named named) {
        namesHaveBegun = true;
        int place = parameters.names().indexOf(named.name());
        if (place < 0 || placed.put(place, named.value()) != null) {
          throw misfit(call, parameters);
        }
      } else if (namesHaveBegun) {
        throw SqlState.SYNTAX_ERROR
            .error("positional argument cannot follow named argument")
            .at(argument.start());
      } else {
        placed.put(placed.size(), argument);
      }
    }
    for (int place = 0; place < parameters.names().size(); place++) {
      String text = parameters.defaultOf(place);
      if (text != null) {
        placed.putIfAbsent(
            place, new Expression.Literal(Expression.LiteralKind.STRING, text, call.position()));
      } else if (!placed.containsKey(place)) {
        throw misfit(call, parameters);
      }
    }
    return List.copyOf(placed.values());
  }

  private static SeraiException misfit(Expression.Call call, NamedParameters parameters) {
    return SqlState.UNDEFINED_FUNCTION
        .error("function " + call.name() + " does not exist with these named arguments")
        .hint("Its parameters are " + String.join(", ", parameters.names()) + ".")
        .at(call.position());
  }
}
