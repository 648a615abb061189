package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** FROM clauses: inner, outer, lateral and nested joins, and functions that return rows. */
final class RandomJoins {
  private RandomJoins() {}

  static Relation make(RandomQueries queries, Request request) {
    Dice dice = queries.dice();
    Relation from = queries.item(request);
    while (from.tables() < request.tables() && dice.below(5) > 2) {
      Relation left = from;
      Request rest = request.within(request.tables() - from.tables());
      from = dice.part("join", () -> extend(queries, left, rest));
    }
    return from;
  }

  static Relation join(RandomQueries queries, Relation left, Relation right, Request request) {
    Dice dice = queries.dice();
    String kind =
        dice.pick("JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    RandomExpressions own = queries.over(right.columns(), request);
    List<String> on = new ArrayList<>();
    if (kind.equals("FULL JOIN")) {
      // PostgreSQL needs an equality here.
      Column other = own.matchable(left.columns());
      on.add(other.sql() + " = " + own.of(other.family(), 0));
    } else {
      on.add(own.match(left.columns()));
    }
    if (dice.oneIn(3)) {
      RandomExpressions pairs = queries.over(columns(left, right), request);
      on.add(dice.oneIn(3) ? own.match(left.columns()) : pairs.condition(1));
    }
    return joined(left, kind, right, " ON " + String.join(" AND ", on));
  }

  private static Relation extend(RandomQueries queries, Relation left, Request request) {
    Dice dice = queries.dice();
    int choice = dice.below(14);
    if (choice == 9) {
      return lateral(dice, left, function(queries, left, request));
    }
    if (choice > 11 && request.depth() > 0) {
      Relation query = queries.query(request.nested().seeing(left.columns()));
      return lateral(dice, left, query.as(queries.alias()));
    }
    Relation right = queries.item(request);
    if (choice == 10 && right.tables() < request.tables()) {
      Relation more = queries.item(request.within(request.tables() - right.tables()));
      Relation pair = join(queries, right, more, request);
      right = pair.withSql("(" + pair.sql() + ")");
    } else if (choice == 11 && request.tables() > 1) {
      right = using(queries);
    }
    return join(queries, left, right, request);
  }

  private static Relation lateral(Dice dice, Relation left, Relation right) {
    return dice.oneIn(2)
        ? joined(left, "LEFT JOIN LATERAL", right, " ON true")
        : joined(left, "CROSS JOIN LATERAL", right, "");
  }

  private static Relation function(RandomQueries queries, Relation left, Request request) {
    Column call = RandomFunctions.rows(queries.over(left.columns(), request));
    String alias = queries.alias();
    return new Relation(
        call.sql() + " WITH ORDINALITY " + alias + " (c0, c1)",
        List.of(
            new Column(alias + ".c0", call.family()), new Column(alias + ".c1", Family.INTEGER)),
        1);
  }

  /** Two tables that have the columns k and s, joined by name. */
  private static Relation using(RandomQueries queries) {
    Dice dice = queries.dice();
    String alias = queries.alias();
    return new Relation(
        "(%s l %s JOIN %s r USING (k, s)) %s"
            .formatted(
                dice.pick("a", "bag"),
                dice.pick("INNER", "LEFT", "RIGHT", "FULL"),
                dice.pick("b", "bag"),
                alias),
        List.of(new Column(alias + ".k", Family.INTEGER), new Column(alias + ".s", Family.TEXT)),
        2);
  }

  private static Relation joined(Relation left, String kind, Relation right, String on) {
    return new Relation(
        left.sql() + " " + kind + " " + right.sql() + on,
        columns(left, right),
        left.tables() + right.tables());
  }

  private static List<Column> columns(Relation left, Relation right) {
    return Stream.concat(left.columns().stream(), right.columns().stream()).toList();
  }
}
