package io.serai.sql.syntax;

import io.serai.sql.syntax.FromItem.Alias;
import io.serai.sql.syntax.FromItem.JoinType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tables, subqueries, functions and joins in a FROM clause. */
final class FromParser {
  private static final Set<String> JOIN_STARTERS =
      Set.of("join", "inner", "left", "right", "full", "cross", "natural");

  private FromParser() {}

  static FromItem item(Tokens in) {
    in.nesting().enter(in.position());
    FromItem item = primary(in);
    while (JOIN_STARTERS.contains(in.peek().keyword())) {
      in.nesting().wrap(in.position());
      item = join(in, item);
    }
    in.nesting().leave();
    return item;
  }

  /** No table has children for ONLY to leave out. */
  static QualifiedName tableName(Tokens in) {
    in.accept("only");
    return in.qualifiedName();
  }

  private static FromItem join(Tokens in, FromItem left) {
    Token first = in.peek();
    if (in.accept("cross")) {
      in.expect("join");
      return new FromItem.Join(
          JoinType.INNER, left, primary(in), new FromItem.Cross(), first.start());
    }
    boolean natural = in.accept("natural");
    JoinType type = joinType(in);
    // In "a JOIN b JOIN c ON x ON y" the inner join takes the first condition.
    FromItem right = natural ? primary(in) : item(in);
    FromItem.Condition condition =
        natural ? new FromItem.Natural(first.span(), in.since(first.start()).end()) : condition(in);
    return new FromItem.Join(type, left, right, condition, first.start());
  }

  private static JoinType joinType(Tokens in) {
    String side = in.acceptAny("left", "right", "full");
    in.accept(side.isEmpty() ? "inner" : "outer");
    in.expect("join");
    return side.isEmpty() ? JoinType.INNER : JoinType.valueOf(side.toUpperCase(Locale.ROOT));
  }

  private static FromItem.Condition condition(Tokens in) {
    int start = in.position();
    if (in.expectAny("on", "using").equals("on")) {
      return new FromItem.On(ExpressionParser.expression(in));
    }
    List<Name> columns = in.listInParentheses(Tokens::name);
    Name alias = in.accept("as") ? in.name() : null;
    return new FromItem.Using(columns, alias, in.since(start));
  }

  private static FromItem primary(Tokens in) {
    boolean lateral = in.accept("lateral");
    if (QueryParser.isAtSubquery(in)) {
      return derived(in, lateral);
    }
    if (!lateral && in.at("(")) {
      return parenthesized(in);
    }
    if (in.accept("rows from")) {
      List<FromItem.FunctionCall> calls = in.listInParentheses(FromParser::listedCall);
      return new FromItem.Function(calls, in.accept("with ordinality"), alias(in));
    }
    if (lateral || CallParser.isAtCall(in) || KeywordCallParser.isAtCall(in)) {
      return function(in);
    }
    FromItem table = new FromItem.Table(tableName(in), alias(in));
    in.refuse("", "tablesample");
    return table;
  }

  private static FromItem function(Tokens in) {
    Expression call = call(in);
    boolean withOrdinality = in.accept("with ordinality");
    if (!in.at("as (") && !hasTypedColumns(in)) {
      return new FromItem.Function(
          List.of(new FromItem.FunctionCall(call, List.of())), withOrdinality, alias(in));
    }
    if (withOrdinality) {
      throw Lexer.error(
              "WITH ORDINALITY cannot be used with a column definition list", in.position())
          .hint("Put the column definition list inside ROWS FROM().");
    }
    in.accept("as");
    Alias alias = in.at("(") ? null : new Alias(in.name(), List.of());
    return new FromItem.Function(
        List.of(new FromItem.FunctionCall(call, definitions(in))), false, alias);
  }

  private static FromItem.FunctionCall listedCall(Tokens in) {
    return new FromItem.FunctionCall(call(in), in.accept("as") ? definitions(in) : List.of());
  }

  private static Expression call(Tokens in) {
    if (!CallParser.isAtCall(in) && !KeywordCallParser.isAtCall(in)) {
      throw in.unexpected();
    }
    return PrimaryParser.primary(in);
  }

  private static List<FromItem.Definition> definitions(Tokens in) {
    return in.listInParentheses(it -> new FromItem.Definition(it.name(), TypeParser.type(it)));
  }

  private static FromItem derived(Tokens in, boolean lateral) {
    int start = in.position();
    Query query = QueryParser.subquery(in);
    Alias alias = alias(in);
    if (alias == null) {
      String what = query.body() instanceof Query.Values ? "VALUES" : "subquery";
      throw Lexer.error(what + " in FROM must have an alias", start)
          .hint("Write AS and a name after the closing parenthesis.");
    }
    return new FromItem.Derived(query, lateral, alias);
  }

  private static FromItem parenthesized(Tokens in) {
    int start = in.take().start();
    if (!(item(in) instanceof FromItem.Join join)) {
      throw in.unexpected();
    }
    in.expect(")");
    Span parentheses = in.since(start);
    Alias alias = alias(in);
    return alias == null ? join : new FromItem.Aliased(join, parentheses, alias);
  }

  /** Whether an alias such as {@code AS t (a integer)} comes next. */
  private static boolean hasTypedColumns(Tokens in) {
    int name = in.at("as") ? 1 : 0;
    return in.peek(name).namesColumn() && in.peek(name + 1).is("(") && in.peek(name + 3).isLabel();
  }

  private static @Nullable Alias alias(Tokens in) {
    return in.accept("as") || in.peek().namesColumn()
        ? new Alias(in.name(), in.optionalNames())
        : null;
  }
}
