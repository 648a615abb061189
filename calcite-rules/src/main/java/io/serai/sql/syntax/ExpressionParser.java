package io.serai.sql.syntax;

import io.serai.sql.syntax.Expression.Connective;
import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Expression.LiteralKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prefix and infix operators, by precedence climbing. */
final class ExpressionParser {
  private ExpressionParser() {}

  static Expression expression(Tokens in) {
    return climb(in, Precedence.NONE, false);
  }

  /** An expression that stops before AND, NOT, IN and the like, as a column's DEFAULT does. */
  static Expression restricted(Tokens in) {
    return climb(in, Precedence.NONE, true);
  }

  /** The expression after a keyword, if that keyword comes next. */
  static @Nullable Expression after(Tokens in, String keyword) {
    return in.accept(keyword) ? expression(in) : null;
  }

  static List<Expression> listInParentheses(Tokens in) {
    return in.listInParentheses(ExpressionParser::expression);
  }

  /** The right operand of an operator that does not chain: {@code a < b < c} is an error. */
  static Expression lastOperand(Tokens in, Precedence level) {
    Expression operand = climb(in, level, false);
    if (Precedence.next(in) == level) {
      throw in.unexpected();
    }
    return operand;
  }

  /** An operator after its left operand, if ANY, SOME or ALL comes next. */
  static @Nullable Expression quantified(Tokens in, Expression left, String symbol, int position) {
    String quantifier = in.acceptAny("any", "some", "all");
    if (quantifier.isEmpty()) {
      return null;
    }
    boolean all = quantifier.equals("all");
    if (QueryParser.isAtSubquery(in)) {
      return new Expression.Quantified(left, symbol, all, QueryParser.subquery(in), position);
    }
    in.expect("(");
    return new Expression.QuantifiedArray(left, symbol, all, in.closing(expression(in)), position);
  }

  /** The longest expression whose operators all bind more tightly than the floor. */
  private static Expression climb(Tokens in, Precedence floor, boolean restricted) {
    in.nesting().enter(in.position());
    Expression left = prefixed(in, restricted);
    for (Precedence level = Precedence.next(in);
        level.isTighterThan(floor) && !(restricted && level.isVerbal());
        level = Precedence.next(in)) {
      in.nesting().wrap(in.position());
      left = infix(in, left, level, restricted);
    }
    in.nesting().leave();
    return left;
  }

  private static Expression prefixed(Tokens in, boolean restricted) {
    int position = in.position();
    if (!restricted && in.accept("not")) {
      return new Expression.Logic(
          Connective.NOT, List.of(climb(in, Precedence.NOT, false)), position);
    }
    Precedence level = Precedence.next(in);
    if (level != Precedence.ADDITION && level != Precedence.OTHER_OPERATOR) {
      return PrimaryParser.primary(in);
    }
    String symbol = symbol(in);
    Expression operand =
        climb(in, level == Precedence.ADDITION ? Precedence.SIGN : level, restricted);
    // The least integer is a constant of its type only with its sign.
    if (symbol.equals("-")
        && operand instanceof Literal number
        && (number.kind() == LiteralKind.INTEGER || number.kind() == LiteralKind.DECIMAL)) {
      String text = number.text();
      return new Literal(
          number.kind(), text.startsWith("-") ? text.substring(1) : "-" + text, position);
    }
    return new Expression.Operator(symbol, List.of(operand), position);
  }

  private static Expression infix(
      Tokens in, Expression left, Precedence level, boolean restricted) {
    int position = in.position();
    return switch (level) {
      case OR -> logic(in, left, Connective.OR, level);
      case AND -> logic(in, left, Connective.AND, level);
      case IS -> PredicateParser.is(in, left);
      case MEMBERSHIP -> PredicateParser.membership(in, left);
      case TIME_ZONE -> {
        Span keyword = in.peek().span();
        in.expect("at time zone");
        yield CallParser.builtIn("timezone", keyword, List.of(climb(in, level, false), left));
      }
      case COLLATE -> {
        in.take();
        yield new Expression.Collate(left, in.qualifiedName(), position);
      }
      case CAST -> {
        in.take();
        yield new Expression.Cast(left, TypeParser.type(in), position);
      }
      default -> operator(in, left, level, restricted);
    };
  }

  /** A whole chain is one node, however long it is. */
  private static Expression logic(
      Tokens in, Expression first, Connective connective, Precedence level) {
    Token keyword = in.peek();
    List<Expression> operands = new ArrayList<>(List.of(first));
    while (in.accept(keyword.text())) {
      operands.add(climb(in, level, false));
    }
    return new Expression.Logic(connective, operands, keyword.start());
  }

  private static Expression operator(
      Tokens in, Expression left, Precedence level, boolean restricted) {
    int position = in.position();
    String symbol = symbol(in);
    Expression quantified = quantified(in, left, symbol, position);
    if (quantified != null) {
      return quantified;
    }
    Expression right = climb(in, level, restricted);
    if (level == Precedence.COMPARISON && Precedence.next(in) == level) {
      throw in.unexpected();
    }
    return new Expression.Operator(symbol, List.of(left, right), position);
  }

  private static String symbol(Tokens in) {
    if (!in.accept("operator (")) {
      return in.take().text();
    }
    in.accept("pg_catalog .");
    return in.closing(in.expect(Token.Kind.OPERATOR).text());
  }
}
