package io.serai.sql.syntax;

import io.serai.sql.syntax.Query.Limit;
import io.serai.sql.syntax.Query.SetOperator;
import io.serai.sql.syntax.Query.SortItem;
import io.serai.sql.syntax.Query.With;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** WITH, set operations, VALUES, ORDER BY and LIMIT: everything around a SELECT. */
final class QueryParser {
  private static final Set<String> STARTERS = Set.of("select", "with", "table");
  private static final Set<String> FOLLOWERS =
      Set.of(")", "union", "intersect", "except", "order", "limit", "offset", "fetch", "for");

  private QueryParser() {}

  static Query query(Tokens in) {
    in.nesting().enter(in.position());
    Query query = query(in, with(in));
    in.nesting().leave();
    return query;
  }

  /** The rest of a query whose WITH clause has been read. */
  static Query query(Tokens in, With with) {
    int start = in.position();
    Query inner = setOperations(in, false);
    List<SortItem> orderBy = orderBy(in);
    refuseLocking(in);

    Limit limit = limit(in);
    refuseLocking(in);
    // Clauses inside and outside parentheses belong to the same query.
    requireOnce("WITH", with.tables().isEmpty() || inner.with().tables().isEmpty(), start);
    if (!orderBy.isEmpty()) {
      requireOnce("ORDER BY", inner.orderBy().isEmpty(), orderBy.get(0).value().start());
    }
    Limit given = inner.limit();

    return new Query(
        with.tables().isEmpty() ? inner.with() : with,
        inner.body(),
        orderBy.isEmpty() ? inner.orderBy() : orderBy,
        new Limit(
            either("OFFSET", given.offset(), limit.offset()),
            either("LIMIT", given.count(), limit.count()),
            limit.withTies() || given.withTies()));
  }

  /** A query in parentheses. */
  static Query subquery(Tokens in) {
    in.expect("(");
    return in.closing(query(in));
  }

  /**
   * Tells {@code ((SELECT 1) UNION SELECT 2)} from {@code ((SELECT 1) + 2)}, without trying both.
   */
  static boolean isAtSubquery(Tokens in) {
    if (!in.at("(")) {
      return false;
    }
    int ahead = 1;
    for (; in.peek(ahead).is("("); ahead++) {
      if (!FOLLOWERS.contains(in.afterParentheses(ahead).keyword())) {
        return false;
      }
    }
    return STARTERS.contains(in.peek(ahead).keyword())
        || (in.peek(ahead).is("values") && in.peek(ahead + 1).is("("));
  }

  static With with(Tokens in) {
    if (!in.accept("with")) {
      return With.NONE;
    }
    boolean recursive = in.peek(1).namesColumn() && in.accept("recursive");
    return new With(recursive, in.list(QueryParser::commonTable));
  }

  static List<SortItem> orderBy(Tokens in) {
    if (!in.accept("order")) {
      return List.of();
    }
    in.expect("by");
    return in.list(QueryParser::sortItem);
  }

  private static Query.CommonTable commonTable(Tokens in) {
    Name name = in.name();
    List<Name> columns = in.optionalNames();
    in.expect("as");
    in.acceptAny("materialized", "not materialized");
    in.expect("(");
    in.refuse("a WITH query that is an", "insert", "update");
    in.refuse("a WITH query that is a", "delete");
    Query query = in.closing(query(in));
    Query.Search search = in.accept("search") ? search(in) : null;
    return new Query.CommonTable(
        name, columns, query, search, in.accept("cycle") ? cycle(in) : null);
  }

  private static Query.Search search(Tokens in) {
    boolean isDepthFirst = in.expectAny("depth", "breadth").equals("depth");
    in.expect("first by");
    List<Name> columns = in.list(Tokens::name);
    in.expect("set");
    return new Query.Search(isDepthFirst, columns, in.name());
  }

  private static Query.Cycle cycle(Tokens in) {
    List<Name> columns = in.list(Tokens::name);
    in.expect("set");
    Name mark = in.name();
    List<Expression> marks = new ArrayList<>();
    if (in.accept("to")) {
      marks.add(ExpressionParser.expression(in));
      in.expect("default");
      marks.add(ExpressionParser.expression(in));
    }
    in.expect("using");
    return new Query.Cycle(columns, mark, marks, in.name());
  }

  /** A run of INTERSECT, which binds more tightly, or else of UNION and EXCEPT. */
  private static Query setOperations(Tokens in, boolean intersections) {
    Query left = intersections ? operand(in) : setOperations(in, true);
    Query.SetOperation run = null;
    while (intersections ? in.at("intersect") : (in.at("union") || in.at("except"))) {
      Token keyword = in.take();
      SetOperator operator = SetOperator.valueOf(keyword.text().toUpperCase(Locale.ROOT));
      boolean all = in.acceptAny("all", "distinct").equals("all");
      if (run == null || run.operator() != operator || run.all() != all) {
        in.nesting().wrap(keyword.start());
        run =
            new Query.SetOperation(operator, all, new ArrayList<>(List.of(left)), keyword.start());
        left = plain(run);
      }
      run.inputs().add(intersections ? operand(in) : setOperations(in, true));
    }
    return left;
  }

  private static Query operand(Tokens in) {
    if (in.at("(")) {
      return subquery(in);
    }
    if (in.accept("values")) {
      return plain(new Query.Values(in.list(ExpressionParser::listInParentheses)));
    }
    return plain(in.at("table") ? SelectParser.table(in) : SelectParser.select(in));
  }

  private static Query plain(Query.Body body) {
    return new Query(With.NONE, body, List.of(), Limit.NONE);
  }

  private static SortItem sortItem(Tokens in) {
    Expression value = ExpressionParser.expression(in);
    String direction = in.acceptAny("asc", "desc", "using <", "using >");
    in.refuse("ORDER BY …", "using");
    boolean descending = direction.equals("desc") || direction.equals("using >");
    return new SortItem(value, descending, nullsFirst(in, descending));
  }

  /** NULLS FIRST or LAST, if it comes next. By default NULL is the greatest value. */
  static boolean nullsFirst(Tokens in, boolean descending) {
    String nulls = in.acceptAny("nulls first", "nulls last");
    return nulls.isEmpty() ? descending : nulls.equals("nulls first");
  }

  private static Limit limit(Tokens in) {
    Expression offset = offset(in);
    Expression count = null;
    boolean withTies = false;
    int start = in.position();
    if (in.accept("limit")) {
      count =
          in.accept("all")
              ? new Expression.Literal(Expression.LiteralKind.NULL, "", start)
              : ExpressionParser.expression(in);
      if (in.at(",")) {
        throw Lexer.error("LIMIT #,# syntax is not supported", start)
            .hint("Write LIMIT count OFFSET start.");
      }
    } else if (in.accept("fetch")) {
      in.expectAny("first", "next");
      count =
          in.at("row") || in.at("rows")
              ? new Expression.Literal(Expression.LiteralKind.INTEGER, "1", start)
              : ExpressionParser.restricted(in);
      in.expectAny("row", "rows");
      withTies = in.expectAny("only", "with ties").equals("with ties");
    }
    return new Limit(offset == null ? offset(in) : offset, count, withTies);
  }

  private static @Nullable Expression offset(Tokens in) {
    Expression offset = ExpressionParser.after(in, "offset");
    if (offset != null) {
      in.acceptAny("row", "rows");
    }
    return offset;
  }

  private static void refuseLocking(Tokens in) {
    in.refuse("SELECT …", "for update", "for no key update", "for share", "for key share");
    in.accept("for read only");
  }

  private static @Nullable Expression either(
      String clause, @Nullable Expression inner, @Nullable Expression outer) {
    if (outer == null) {
      return inner;
    }
    requireOnce(clause, inner == null, outer.start());
    return outer;
  }

  private static void requireOnce(String clause, boolean once, int position) {
    if (!once) {
      throw Lexer.error("multiple " + clause + " clauses not allowed", position);
    }
  }
}
