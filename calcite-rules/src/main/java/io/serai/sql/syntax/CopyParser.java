package io.serai.sql.syntax;

import io.serai.sql.syntax.ClientStatement.Flag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** COPY and SUBSCRIBE. */
final class CopyParser {
  private CopyParser() {}

  static Statement copy(Tokens in) {
    if (in.accept("(")) {
      Statement rows = in.closing(rows(in));
      in.expect("to");
      client(in);
      return new ClientStatement.CopyRowsTo(rows, options(in, new ArrayList<>()));
    }
    List<Flag> options = new ArrayList<>();
    if (in.at("binary")) {
      options.add(format(in));
    }
    QualifiedName table = in.qualifiedName();
    List<Name> columns = in.optionalNames();
    boolean isFrom = in.expectAny("from", "to").equals("from");
    client(in);
    int position = in.position();
    if (!in.acceptAny("using delimiters", "delimiters").isEmpty()) {
      options.add(new Flag(new Name("delimiter", position), string(in), List.of()));
    }
    options(in, options);
    if (!isFrom) {
      return new ClientStatement.CopyTableTo(table, columns, options);
    }
    in.refuse("COPY …", "where");
    return new ClientStatement.CopyFrom(table, columns, options);
  }

  static Statement subscribe(Tokens in) {
    if (in.at("(")) {
      throw in.unsupported("SUBSCRIBE to a query")
          .hint("Make it a materialized view, and subscribe to that.");
    }
    in.accept("to");
    QualifiedName view = in.qualifiedName();
    Expression after = ExpressionParser.after(in, "after");
    List<Flag> options = in.accept("with") ? in.listInParentheses(CopyParser::flag) : List.of();
    return new ClientStatement.Subscribe(view, after, distinct(options));
  }

  /** What a cursor or a COPY takes its rows from. */
  static Statement rows(Tokens in) {
    return in.accept("subscribe") ? subscribe(in) : QueryParser.query(in);
  }

  /** As in PostgreSQL, either word means the client, whichever way the rows go. */
  private static void client(Tokens in) {
    if (in.at(Token.Kind.STRING) || in.at("program")) {
      throw in.unsupported("COPY with a file or a program of the server")
          .hint("Use STDIN or STDOUT. psql's \\copy reads and writes the client's files.");
    }
    in.expectAny("stdin", "stdout");
  }

  private static List<Flag> options(Tokens in, List<Flag> options) {
    in.accept("with");
    if (in.at("(")) {
      options.addAll(in.listInParentheses(CopyParser::flag));
    } else {
      while (!StatementParser.isAtEnd(in) && !in.at("where")) {
        options.add(unparenthesized(in));
      }
    }
    return distinct(options);
  }

  private static Flag flag(Tokens in) {
    Name name = in.label();
    if (in.at(",") || in.at(")")) {
      return new Flag(name, null, List.of());
    }
    in.accept("=");
    if (in.at("(")) {
      return new Flag(name, null, in.listInParentheses(Tokens::name));
    }
    return new Flag(name, in.accept("*") ? "*" : SettingParser.value(in), List.of());
  }

  private static Flag unparenthesized(Tokens in) {
    if (in.at("binary") || in.at("csv")) {
      return format(in);
    }
    int position = in.position();
    String words =
        in.expectAny(
            "header",
            "freeze",
            "delimiter",
            "null",
            "quote",
            "escape",
            "encoding",
            "force quote",
            "force not null",
            "force null");
    Name name = new Name(words.replace(' ', '_'), position);
    if (words.equals("header") || words.equals("freeze")) {
      return new Flag(name, null, List.of());
    }
    if (words.startsWith("force")) {
      return in.accept("*")
          ? new Flag(name, "*", List.of())
          : new Flag(name, null, in.list(Tokens::name));
    }
    in.accept("as");
    return new Flag(name, string(in), List.of());
  }

  private static Flag format(Tokens in) {
    return new Flag(new Name("format", in.position()), in.take().text(), List.of());
  }

  private static String string(Tokens in) {
    return in.expect(Token.Kind.STRING).text();
  }

  private static List<Flag> distinct(List<Flag> options) {
    Set<String> seen = new HashSet<>();
    for (Flag option : options) {
      if (!seen.add(option.name().text())) {
        throw Lexer.error("conflicting or redundant options", option.name().position());
      }
    }
    return options;
  }
}
