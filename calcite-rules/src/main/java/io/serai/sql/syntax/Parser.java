package io.serai.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/** Reads PostgreSQL's dialect of SQL. Errors carry the position of their cause. */
public final class Parser {
  private Parser() {}

  /** The statements of a message, each with its own text. Empty ones are left out. */
  public static List<Written<Statement>> statements(String sql) {
    Tokens in = new Tokens(sql);
    List<Written<Statement>> statements = new ArrayList<>();
    do {
      if (!StatementParser.isAtEnd(in)) {
        statements.add(in.written(StatementParser::statement));
      }
    } while (in.accept(";"));
    return whole(in, statements);
  }

  /** A text that is one query, such as a stored view's. */
  public static Query query(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, QueryParser.query(in));
  }

  /** A text that is one expression, such as a column's default. */
  public static Expression expression(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, ExpressionParser.expression(in));
  }

  /** A text that is one name, such as {@code shop."Order"}. */
  public static QualifiedName name(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, in.qualified(in.label()));
  }

  /** A text that is expressions between commas. */
  public static List<Expression> expressions(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, in.list(ExpressionParser::expression));
  }

  /** A text that is names of one part each, between commas. */
  public static List<String> names(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, in.list(tokens -> tokens.label().text()));
  }

  /** A text that is names between commas. */
  public static List<QualifiedName> qualifiedNames(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, in.list(tokens -> tokens.qualified(tokens.label())));
  }

  /** A text that is items of an option, between commas. */
  public static List<OptionItem> optionItems(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, in.list(VaultParser::item));
  }

  /** A text that is one type, such as {@code timestamp(3) with time zone}. */
  public static TypeName type(String sql) {
    Tokens in = new Tokens(sql);
    return whole(in, TypeParser.type(in));
  }

  /** Where each word, constant and symbol of a text lies. */
  public static List<Span> tokens(String sql) {
    return Lexer.split(new Characters(sql)).stream().map(Token::span).toList();
  }

  private static <T> T whole(Tokens in, T parsed) {
    if (!in.at(Token.Kind.END)) {
      throw in.unexpected();
    }
    return parsed;
  }
}
