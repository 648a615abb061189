package io.serai.sql.syntax;

import io.serai.sql.syntax.Window.Bound;
import io.serai.sql.syntax.Window.Side;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The windows of OVER and WINDOW clauses. */
final class WindowParser {
  private static final Set<String> CLAUSES = Set.of("partition", "rows", "range", "groups");

  private WindowParser() {}

  static Window.Definition definition(Tokens in) {
    Name name = in.name();
    in.expect("as");
    return new Window.Definition(name, specification(in));
  }

  /** What follows OVER. */
  static Window over(Tokens in) {
    if (in.at("(")) {
      return specification(in);
    }
    Name name = in.name();
    return new Window(name, List.of(), List.of(), null, name.position());
  }

  private static Window specification(Tokens in) {
    int position = in.position();
    in.expect("(");
    Name base =
        in.peek().namesColumn() && !CLAUSES.contains(in.peek().keyword()) ? in.name() : null;
    List<Expression> partitionBy =
        in.accept("partition by") ? in.list(ExpressionParser::expression) : List.of();
    List<Query.SortItem> orderBy = QueryParser.orderBy(in);
    return in.closing(
        new Window(base, partitionBy, orderBy, in.at(")") ? null : frame(in), position));
  }

  private static Window.Frame frame(Tokens in) {
    Window.Unit unit = Window.Unit.valueOf(constant(in.expectAny("rows", "range", "groups")));
    boolean between = in.accept("between");
    Bound start = bound(in);
    Bound end = new Bound(Side.CURRENT_ROW, null, start.position());
    if (between) {
      in.expect("and");
      end = bound(in);
    }
    String exclusion =
        in.accept("exclude")
            ? in.expectAny("current row", "group", "ties", "no others")
            : "no others";
    return new Window.Frame(unit, start, end, Window.Exclusion.valueOf(constant(exclusion)));
  }

  private static Bound bound(Tokens in) {
    int position = in.position();
    if (in.accept("current row")) {
      return new Bound(Side.CURRENT_ROW, null, position);
    }
    Expression offset = in.accept("unbounded") ? null : ExpressionParser.expression(in);
    return new Bound(
        Side.valueOf(constant(in.expectAny("preceding", "following"))), offset, position);
  }

  private static String constant(String phrase) {
    return phrase.toUpperCase(Locale.ROOT).replace(' ', '_');
  }
}
