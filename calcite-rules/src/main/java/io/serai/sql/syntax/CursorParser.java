package io.serai.sql.syntax;

import com.google.common.primitives.Longs;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement.Motion;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** DECLARE, FETCH, MOVE, CLOSE, PREPARE and EXECUTE. */
final class CursorParser {
  private static final long ALL = Long.MAX_VALUE;

  private record Way(Motion motion, long count) {}

  private CursorParser() {}

  static Statement declare(Tokens in) {
    Name name = in.name();
    Set<String> modes = new HashSet<>();
    while (!in.accept("cursor")) {
      modes.add(in.expectAny("binary", "scroll", "no scroll", "insensitive", "asensitive"));
    }
    if (modes.contains("scroll") && modes.contains("no scroll")) {
      throw SqlState.INVALID_CURSOR_DEFINITION.error("cannot specify both SCROLL and NO SCROLL");
    }
    boolean hold = in.acceptAny("with hold", "without hold").equals("with hold");
    in.expect("for");
    if (modes.contains("scroll") && in.at("subscribe")) {
      throw in.unsupported("a SCROLL cursor for SUBSCRIBE");
    }
    return new ClientStatement.Declare(
        name,
        modes.contains("binary"),
        modes.contains("scroll"),
        hold,
        in.written(CopyParser::rows));
  }

  static Statement fetch(Tokens in, boolean move) {
    // A cursor may be called "next".
    boolean isBare = in.peek(1).is(";") || in.peek(1).kind() == Token.Kind.END;
    Way way = isBare && in.peek().namesColumn() ? new Way(Motion.STEPS, 1) : way(in);
    in.acceptAny("from", "in");
    return new ClientStatement.Fetch(in.name(), way.motion(), way.count(), move);
  }

  static Statement close(Tokens in) {
    return new ClientStatement.Close(in.accept("all") ? null : in.name());
  }

  static Statement prepare(Tokens in) {
    if (in.at("transaction") && in.peek(1).kind() == Token.Kind.STRING) {
      throw in.unsupported("PREPARE TRANSACTION");
    }
    Name name = in.name();
    List<TypeName> types = in.at("(") ? in.listInParentheses(TypeParser::type) : List.of();
    in.expect("as");
    return new ClientStatement.Prepare(name, types, in.written(ChangeParser::queryOrChange));
  }

  static Statement execute(Tokens in) {
    return new ClientStatement.Execute(
        in.name(), in.at("(") ? ExpressionParser.listInParentheses(in) : List.of());
  }

  private static Way way(Tokens in) {
    return switch (in.acceptAny(
        "next", "prior", "first", "last", "absolute", "relative", "forward", "backward")) {
      case "next" -> new Way(Motion.STEPS, 1);
      case "prior" -> new Way(Motion.STEPS, -1);
      case "first" -> new Way(Motion.ABSOLUTE, 1);
      case "last" -> new Way(Motion.ABSOLUTE, -1);
      case "absolute" -> new Way(Motion.ABSOLUTE, integer(in));
      case "relative" -> new Way(Motion.RELATIVE, integer(in));
      case "backward" -> new Way(Motion.STEPS, -count(in));
      default -> new Way(Motion.STEPS, count(in));
    };
  }

  private static long count(Tokens in) {
    if (in.accept("all")) {
      return ALL;
    }
    return in.at(Token.Kind.INTEGER) || in.at("-") || in.at("+") ? integer(in) : 1;
  }

  private static long integer(Tokens in) {
    int sign = in.acceptAny("-", "+").equals("-") ? -1 : 1;
    Long size = in.at(Token.Kind.INTEGER) ? Longs.tryParse(in.peek().text()) : null;
    if (size == null) {
      throw in.unexpected();
    }
    in.take();
    return sign * size;
  }
}
