package io.serai.sql.bind;

import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/** A JSON path is text here, so a cast to {@code jsonpath} is read where a path is taken. */
final class PathArguments {
  private static final int POSITION = 1;

  private PathArguments() {}

  static List<Expression> asText(String function, List<Expression> arguments) {
    if (arguments.size() <= POSITION
        || !(arguments.get(POSITION) instanceof Expression.Cast cast)
        || !cast.type().name().name().equals("jsonpath")
        || cast.type().array()
        || !function.matches("@[?@]|jsonb_path_\\w+")) {
      return arguments;
    }
    List<Expression> uncast = new ArrayList<>(arguments);
    uncast.set(POSITION, cast.operand());
    return uncast;
  }
}
