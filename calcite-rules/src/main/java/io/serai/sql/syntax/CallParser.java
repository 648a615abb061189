package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Expression.CallClauses;
import java.util.List;

/** Calls of functions by name, with the clauses of aggregates and window functions. */
final class CallParser {
  private CallParser() {}

  static boolean isAtCall(Tokens in) {
    int length = functionNameLength(in);
    return length > 0 && in.peek(length).is("(");
  }

  /** How many of the next tokens could name a function or a type. */
  static int functionNameLength(Tokens in) {
    int length = 1;
    while (in.peek(length).is(".") && in.peek(length + 1).isLabel()) {
      length += 2;
    }
    return (length == 1 ? in.peek().namesFunction() : in.peek().namesColumn()) ? length : 0;
  }

  /** The call that some special syntax stands for. */
  static Expression builtIn(String name, Span keyword, List<Expression> arguments) {
    return new Expression.Call(QualifiedName.builtIn(name, keyword), arguments, CallClauses.NONE);
  }

  static Expression call(Tokens in) {
    QualifiedName name = in.qualified(in.label());
    in.expect("(");
    boolean star = in.accept("*");
    String quantifier = star ? "" : in.acceptAny("all", "distinct");
    List<Expression> arguments =
        star || (quantifier.isEmpty() && in.at(")")) ? List.of() : in.list(CallParser::argument);
    List<Query.SortItem> orderBy = in.closing(star ? List.of() : QueryParser.orderBy(in));
    int within = in.position();
    boolean withinGroup = in.accept("within group (");
    if (withinGroup) {
      if (!orderBy.isEmpty() || quantifier.equals("distinct")) {
        String other = orderBy.isEmpty() ? "DISTINCT" : "multiple ORDER BY clauses";
        throw SqlState.SYNTAX_ERROR.error("cannot use " + other + " with WITHIN GROUP").at(within);
      }
      orderBy = in.closing(QueryParser.orderBy(in));
    }
    Expression filter = null;
    if (in.accept("filter")) {
      in.expect("( where");
      filter = in.closing(ExpressionParser.expression(in));
    }
    Window over = in.accept("over") ? WindowParser.over(in) : null;
    return new Expression.Call(
        name,
        arguments,
        new CallClauses(star, quantifier.equals("distinct"), orderBy, withinGroup, filter, over));
  }

  private static Expression argument(Tokens in) {
    int start = in.position();
    if (in.accept("variadic")) {
      Expression array = ExpressionParser.expression(in);
      if (in.at(",")) {
        throw in.unexpected();
      }
      return new Expression.Variadic(array, start);
    }
    if (in.peek(1).is("=>") || in.peek(1).is(":=")) {
      Name name = in.label();
      in.take();
      return new Expression.Named(name.text(), ExpressionParser.expression(in), name.position());
    }
    return ExpressionParser.expression(in);
  }
}
