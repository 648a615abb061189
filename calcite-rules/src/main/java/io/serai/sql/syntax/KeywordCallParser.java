package io.serai.sql.syntax;

import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Expression.LiteralKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The keywords that look like functions but have a syntax of their own. */
final class KeywordCallParser {
  private static final Set<String> CLOCKS =
      Set.of("current_time", "current_timestamp", "localtime", "localtimestamp");
  private static final Set<String> WITHOUT_ARGUMENTS =
      Keywords.words(
          "current_catalog current_date current_role current_schema current_user session_user user");
  private static final Set<String> UNSUPPORTED =
      Keywords.words(
          """
          treat xmlconcat xmlelement xmlexists xmlforest xmlparse xmlpi xmlroot
          xmlserialize xmltable
          """);

  /** Each reads what stands between the parentheses. */
  private static final Map<String, BiFunction<Tokens, Token, Expression>> WITH_ARGUMENTS =
      Map.ofEntries(
          Map.entry("cast", KeywordCallParser::cast),
          Map.entry("coalesce", KeywordCallParser::choice),
          Map.entry("greatest", KeywordCallParser::choice),
          Map.entry("least", KeywordCallParser::choice),
          Map.entry("nullif", KeywordCallParser::nullIf),
          Map.entry("extract", KeywordCallParser::extract),
          Map.entry("normalize", KeywordCallParser::normalize),
          Map.entry("overlay", KeywordCallParser::overlay),
          Map.entry("position", KeywordCallParser::position),
          Map.entry("substring", KeywordCallParser::substring),
          Map.entry("trim", KeywordCallParser::trim),
          Map.entry(
              "exists", (in, word) -> new Expression.Exists(QueryParser.query(in), word.start())),
          Map.entry("grouping", (in, word) -> new Expression.Grouping(list(in), word.start())),
          Map.entry(
              "row",
              (in, word) -> new Expression.Row(in.at(")") ? List.of() : list(in), word.start())));

  private KeywordCallParser() {}

  static boolean isAtCall(Tokens in) {
    String keyword = in.peek().keyword();
    return CLOCKS.contains(keyword)
        || WITHOUT_ARGUMENTS.contains(keyword)
        || (in.peek(1).is("(")
            && (WITH_ARGUMENTS.containsKey(keyword) || UNSUPPORTED.contains(keyword)));
  }

  /** Null if no such keyword comes next. */
  static @Nullable Expression call(Tokens in) {
    Token word = in.peek();
    String keyword = word.keyword();
    if (CLOCKS.contains(keyword) || WITHOUT_ARGUMENTS.contains(keyword)) {
      return in.at("current_schema (") ? null : sessionValue(in, in.take());
    }
    in.refuse("", "collation for");
    if (!in.peek(1).is("(")) {
      return null;
    }
    if (UNSUPPORTED.contains(keyword)) {
      in.refuse("", keyword);
    }
    BiFunction<Tokens, Token, Expression> parser = WITH_ARGUMENTS.get(keyword);
    if (parser == null) {
      return null;
    }
    in.take();
    in.take();
    return in.closing(parser.apply(in, word));
  }

  private static Expression sessionValue(Tokens in, Token word) {
    if (!CLOCKS.contains(word.text()) || !in.accept("(")) {
      return builtIn(word, List.of());
    }
    Token digits = in.closing(in.expect(Token.Kind.INTEGER));
    return builtIn(word, List.of(new Literal(LiteralKind.INTEGER, digits.text(), digits.start())));
  }

  private static Expression cast(Tokens in, Token word) {
    Expression operand = ExpressionParser.expression(in);
    in.expect("as");
    return new Expression.Cast(operand, TypeParser.type(in), word.start());
  }

  private static Expression choice(Tokens in, Token word) {
    Expression.Chooser chooser = Expression.Chooser.valueOf(word.text().toUpperCase(Locale.ROOT));
    return new Expression.Choice(chooser, list(in), word.start());
  }

  private static Expression nullIf(Tokens in, Token word) {
    List<Expression> operands = List.of(ExpressionParser.expression(in), after(in, ","));
    return new Expression.Choice(Expression.Chooser.NULLIF, operands, word.start());
  }

  private static Expression extract(Tokens in, Token word) {
    int position = in.position();
    String field = in.at(Token.Kind.STRING) ? in.take().text() : in.name().text();
    return builtIn(
        word, List.of(new Literal(LiteralKind.STRING, field, position), after(in, "from")));
  }

  private static Expression normalize(Tokens in, Token word) {
    List<Expression> arguments = new ArrayList<>(List.of(ExpressionParser.expression(in)));
    if (in.accept(",")) {
      arguments.add(
          new Literal(
              LiteralKind.STRING, in.expectAny("nfc", "nfd", "nfkc", "nfkd"), word.start()));
    }
    return builtIn(word, arguments);
  }

  private static Expression overlay(Tokens in, Token word) {
    List<Expression> arguments = list(in);
    if (arguments.size() == 1 && in.at("placing")) {
      arguments.add(after(in, "placing"));
      arguments.add(after(in, "from"));
      if (in.at("for")) {
        arguments.add(after(in, "for"));
      }
    }
    return builtIn(word, arguments);
  }

  private static Expression position(Tokens in, Token word) {
    Expression part = ExpressionParser.restricted(in);
    in.expect("in");
    return builtIn(word, List.of(ExpressionParser.restricted(in), part));
  }

  private static Expression substring(Tokens in, Token word) {
    List<Expression> arguments = list(in);
    if (arguments.size() == 1 && in.at("similar")) {
      arguments.add(after(in, "similar"));
      arguments.add(after(in, "escape"));
    } else if (arguments.size() == 1 && in.at("from")) {
      arguments.add(after(in, "from"));
      if (in.at("for")) {
        arguments.add(after(in, "for"));
      }
    } else if (arguments.size() == 1 && in.at("for")) {
      Expression length = after(in, "for");
      if (in.at("from")) {
        arguments.addAll(List.of(after(in, "from"), length));
      } else {
        TypeName integer = TypeParser.builtIn("int4", word.span(), List.of());
        arguments.add(new Literal(LiteralKind.INTEGER, "1", word.start()));
        arguments.add(new Expression.Cast(length, integer, length.start()));
      }
    }
    return builtIn(word, arguments);
  }

  private static Expression trim(Tokens in, Token word) {
    String name =
        switch (in.acceptAny("leading", "trailing", "both")) {
          case "leading" -> "ltrim";
          case "trailing" -> "rtrim";
          default -> "btrim";
        };
    List<Expression> first = in.at("from") ? List.of() : list(in);
    List<Expression> arguments =
        first.size() < 2 && in.accept("from") ? list(in) : new ArrayList<>();
    arguments.addAll(first);
    return CallParser.builtIn(name, word.span(), arguments);
  }

  private static Expression builtIn(Token word, List<Expression> arguments) {
    return CallParser.builtIn(word.text(), word.span(), arguments);
  }

  private static Expression after(Tokens in, String separator) {
    in.expect(separator);
    return ExpressionParser.expression(in);
  }

  private static List<Expression> list(Tokens in) {
    return in.list(ExpressionParser::expression);
  }
}
