package io.serai.sql.syntax;

import com.google.common.primitives.Ints;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Expression.LiteralKind;
import java.util.ArrayList;
import java.util.List;

/** The operands of operators: constants, columns, calls, CASE and whatever is in brackets. */
final class PrimaryParser {
  /** The protocol counts parameters in sixteen bits. */
  private static final int MOST_PARAMETERS = 65_535;

  private PrimaryParser() {}

  static Expression primary(Tokens in) {
    return switch (in.peek().kind()) {
      case INTEGER -> literal(in, LiteralKind.INTEGER);
      case DECIMAL -> literal(in, LiteralKind.DECIMAL);
      case STRING -> literal(in, LiteralKind.STRING);
      case PARAMETER -> subscripted(in, parameter(in.take()));
      default -> word(in);
    };
  }

  static Literal string(Tokens in) {
    Token token = in.expect(Token.Kind.STRING);
    return new Literal(LiteralKind.STRING, token.text(), token.start());
  }

  private static Expression word(Tokens in) {
    return switch (in.peek().keyword()) {
      case "(" -> subscripted(in, parenthesized(in));
      case "true", "false" -> literal(in, LiteralKind.BOOLEAN);
      case "null" -> literal(in, LiteralKind.NULL);
      case "default" -> new Expression.Default(in.take().start());
      case "case" -> caseOf(in);
      case "array" -> array(in, in.take().start());
      default -> named(in);
    };
  }

  private static Expression named(Tokens in) {
    if (TypeParser.isAtConstant(in)) {
      return TypeParser.constant(in);
    }
    Expression special = KeywordCallParser.call(in);
    if (special != null) {
      return orOverlaps(in, special);
    }
    if (CallParser.isAtCall(in)) {
      return CallParser.call(in);
    }
    QualifiedName name = in.qualifiedName();
    return in.accept(". *")
        ? new Expression.Star(name.parts(), in.since(name.position()))
        : subscripted(in, new Expression.Column(name));
  }

  private static Literal literal(Tokens in, LiteralKind kind) {
    Token token = in.take();
    return new Literal(kind, token.text(), token.start());
  }

  private static Expression parameter(Token token) {
    Integer number = Ints.tryParse(token.text());
    if (number == null || number < 1 || number > MOST_PARAMETERS) {
      throw SqlState.UNDEFINED_PARAMETER
          .error("parameters are numbered from $1 to $" + MOST_PARAMETERS)
          .at(token.start());
    }
    return new Expression.Parameter(number, token.start());
  }

  private static Expression parenthesized(Tokens in) {
    int start = in.position();
    if (QueryParser.isAtSubquery(in)) {
      return new Expression.Subquery(QueryParser.subquery(in), start);
    }
    in.take();
    Expression first = ExpressionParser.expression(in);
    if (!in.accept(",")) {
      return in.closing(first);
    }
    List<Expression> fields = new ArrayList<>(List.of(first));
    fields.addAll(in.closing(in.list(ExpressionParser::expression)));
    return orOverlaps(in, new Expression.Row(fields, start));
  }

  private static Expression orOverlaps(Tokens in, Expression left) {
    if (!(left instanceof Expression.Row first) || !in.at("overlaps")) {
      return left;
    }
    Span keyword = in.take().span();
    in.accept("row");
    int second = in.position();
    List<Expression> bounds = new ArrayList<>(first.fields());
    bounds.addAll(ExpressionParser.listInParentheses(in));
    if (first.fields().size() != 2 || bounds.size() != 4) {
      throw SqlState.SYNTAX_ERROR
          .error("each side of OVERLAPS must have two values")
          .at(first.fields().size() != 2 ? first.position() : second);
    }
    return CallParser.builtIn("overlaps", keyword, bounds);
  }

  private static Expression subscripted(Tokens in, Expression operand) {
    Expression result = operand;
    while (in.at("[") || in.at(".")) {
      int position = in.position();
      in.nesting().wrap(position);
      if (in.accept(".")) {
        result =
            new Expression.FieldOf(result, in.accept("*") ? null : in.label().text(), position);
      } else {
        result = new Expression.Subscript(result, indexes(in), position);
      }
    }
    return result;
  }

  private static List<Expression.Index> indexes(Tokens in) {
    List<Expression.Index> indexes = new ArrayList<>();
    while (in.accept("[")) {
      in.nesting().wrap(in.position());
      Expression first = in.at(":") ? null : ExpressionParser.expression(in);
      if (in.accept(":")) {
        indexes.add(
            new Expression.Index(first, in.at("]") ? null : ExpressionParser.expression(in), true));
      } else {
        indexes.add(new Expression.Index(null, first, false));
      }
      in.expect("]");
    }
    return indexes;
  }

  private static Expression caseOf(Tokens in) {
    int start = in.take().start();
    Expression subject = in.at("when") ? null : ExpressionParser.expression(in);
    List<Expression.When> whens = new ArrayList<>();
    do {
      int position = in.position();
      in.expect("when");
      Expression condition = ExpressionParser.expression(in);
      in.expect("then");
      whens.add(new Expression.When(condition, ExpressionParser.expression(in), position));
    } while (in.at("when"));
    Expression otherwise = ExpressionParser.after(in, "else");
    in.expect("end");
    return new Expression.Case(subject, whens, otherwise, start);
  }

  private static Expression array(Tokens in, int start) {
    if (in.at("(")) {
      return new Expression.ArrayOfQuery(QueryParser.subquery(in), start);
    }
    in.expect("[");
    in.nesting().enter(start);
    List<Expression> elements = in.at("]") ? List.of() : in.list(PrimaryParser::element);
    in.nesting().leave();
    in.expect("]");
    return new Expression.Array(elements, start);
  }

  private static Expression element(Tokens in) {
    return in.at("[") ? array(in, in.position()) : ExpressionParser.expression(in);
  }
}
