package io.serai.sql.syntax;

import java.util.Set;

/** How tightly operators bind, from the loosest to the tightest. */
enum Precedence {
  NONE,
  OR,
  AND,
  NOT,
  IS,
  COMPARISON,
  /** BETWEEN, IN, LIKE, ILIKE and SIMILAR TO. */
  MEMBERSHIP,
  OTHER_OPERATOR,
  ADDITION,
  MULTIPLICATION,
  POWER,
  TIME_ZONE,
  COLLATE,
  SIGN,
  CAST;

  private static final Set<String> MEMBERSHIPS =
      Set.of("between", "in", "like", "ilike", "similar");

  /** Of the infix or postfix operator that comes next; {@link #NONE} if none does. */
  static Precedence next(Tokens in) {
    return switch (in.peek().keyword()) {
      case "or" -> OR;
      case "and" -> AND;
      case "is", "isnull", "notnull" -> IS;
      case "=", "<>", "<", "<=", ">", ">=" -> COMPARISON;
      case "in", "like", "ilike" -> MEMBERSHIP;
      case "between" -> endsSelectItem(in.peek(1)) ? NONE : MEMBERSHIP;
      case "similar" -> in.at("similar to") ? MEMBERSHIP : NONE;
      case "not" -> MEMBERSHIPS.contains(in.peek(1).keyword()) ? MEMBERSHIP : NONE;
      case "operator" -> in.at("operator (") ? OTHER_OPERATOR : NONE;
      case "+", "-" -> ADDITION;
      case "*", "/", "%" -> MULTIPLICATION;
      case "^" -> POWER;
      case "at" -> in.at("at time") ? TIME_ZONE : NONE;
      case "collate" -> COLLATE;
      case "::" -> CAST;
      default -> in.at(Token.Kind.OPERATOR) ? OTHER_OPERATOR : NONE;
    };
  }

  boolean isTighterThan(Precedence other) {
    return compareTo(other) > 0;
  }

  /** Whether it is written in words, which may also start the clause after an expression. */
  boolean isVerbal() {
    return switch (this) {
      case OR, AND, NOT, IS, MEMBERSHIP, TIME_ZONE, COLLATE -> true;
      default -> false;
    };
  }

  /** BETWEEN is not reserved, and so may name an output column. */
  private static boolean endsSelectItem(Token token) {
    return token.kind() == Token.Kind.END
        || token.is(",")
        || token.is(";")
        || token.is(")")
        || token.is("from");
  }
}
