package io.serai.sql.syntax;

import java.util.List;
import java.util.Locale;

/** IS, BETWEEN, IN, LIKE and SIMILAR TO, each after its left operand. */
final class PredicateParser {
  private PredicateParser() {}

  static Expression is(Tokens in, Expression operand) {
    Token keyword = in.take();
    int position = keyword.start();
    if (!keyword.is("is")) {
      return new Expression.Is(operand, Expression.Test.NULL, keyword.is("notnull"), position);
    }
    boolean negated = in.accept("not");
    if (in.accept("distinct")) {
      in.expect("from");
      Expression other = ExpressionParser.lastOperand(in, Precedence.IS);
      return new Expression.DistinctFrom(operand, other, negated, position);
    }
    in.refuse("IS", "document", "json");
    String form = in.acceptAny("nfc", "nfd", "nfkc", "nfkd");
    if (!form.isEmpty() || in.at("normalized")) {
      in.expect("normalized");
      Expression name =
          new Expression.Literal(
              Expression.LiteralKind.STRING, form.isEmpty() ? "nfc" : form, position);
      Expression test = CallParser.builtIn("is_normalized", keyword.span(), List.of(operand, name));
      return negated
          ? new Expression.Logic(Expression.Connective.NOT, List.of(test), position)
          : test;
    }
    String test = in.expectAny("null", "true", "false", "unknown").toUpperCase(Locale.ROOT);
    return new Expression.Is(operand, Expression.Test.valueOf(test), negated, position);
  }

  static Expression membership(Tokens in, Expression operand) {
    Span keyword = in.peek().span();
    boolean negated = in.accept("not");
    String not = negated ? "!" : "";
    return switch (in.expectAny("between", "in", "like", "ilike", "similar to")) {
      case "between" -> between(in, operand, negated, keyword.start());
      case "in" -> among(in, operand, negated, keyword.start());
      case "like" -> like(in, operand, not + "~~", keyword);
      case "ilike" -> like(in, operand, not + "~~*", keyword);
      default -> similar(in, operand, not + "~", keyword);
    };
  }

  private static Expression between(Tokens in, Expression operand, boolean negated, int position) {
    boolean symmetric = in.acceptAny("symmetric", "asymmetric").equals("symmetric");
    Expression low = ExpressionParser.restricted(in);
    in.expect("and");
    Expression high = ExpressionParser.lastOperand(in, Precedence.MEMBERSHIP);
    return new Expression.Between(operand, low, high, negated, symmetric, position);
  }

  private static Expression among(Tokens in, Expression operand, boolean negated, int position) {
    if (!QueryParser.isAtSubquery(in)) {
      return new Expression.InList(
          operand, ExpressionParser.listInParentheses(in), negated, position);
    }
    Expression any =
        new Expression.Quantified(operand, "=", false, QueryParser.subquery(in), position);
    return negated ? new Expression.Logic(Expression.Connective.NOT, List.of(any), position) : any;
  }

  private static Expression like(Tokens in, Expression operand, String symbol, Span keyword) {
    Expression quantified = ExpressionParser.quantified(in, operand, symbol, keyword.start());
    if (quantified != null) {
      return quantified;
    }
    List<Expression> parts = patternAndEscape(in);
    Expression pattern =
        parts.size() == 1 ? parts.get(0) : CallParser.builtIn("like_escape", keyword, parts);
    return new Expression.Operator(symbol, List.of(operand, pattern), keyword.start());
  }

  private static Expression similar(Tokens in, Expression operand, String symbol, Span keyword) {
    Expression pattern = CallParser.builtIn("similar_to_escape", keyword, patternAndEscape(in));
    return new Expression.Operator(symbol, List.of(operand, pattern), keyword.start());
  }

  private static List<Expression> patternAndEscape(Tokens in) {
    Expression pattern = ExpressionParser.lastOperand(in, Precedence.MEMBERSHIP);
    return in.accept("escape")
        ? List.of(pattern, ExpressionParser.lastOperand(in, Precedence.MEMBERSHIP))
        : List.of(pattern);
  }
}
