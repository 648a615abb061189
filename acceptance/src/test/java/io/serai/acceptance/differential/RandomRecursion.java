package io.serai.acceptance.differential;

import java.util.List;

/** WITH RECURSIVE over edges between few numbers, which therefore form cycles. */
final class RandomRecursion {
  private static final List<Family> PAIR = List.of(Family.INTEGER, Family.INTEGER);

  private RandomRecursion() {}

  static Relation make(RandomQueries queries, Request request) {
    Dice dice = queries.dice();
    Request pairs = request.nested().within(1).of(PAIR);
    String start = queries.query(pairs).sql();
    Relation edges = queries.query(pairs.uncorrelated()).as(queries.alias());
    String from = edges.columns().get(0).sql();
    String to = edges.columns().get(1).sql();
    String name = queries.alias();
    String step =
        switch (dice.below(4)) {
          case 0 -> "UNION SELECT r.c0, %3$s::int FROM %1$s r JOIN %2$s ON r.c1 = %4$s";
          case 1 ->
              "UNION SELECT r.c1, ((r.c0 + %3$s) %% 4)::int FROM %2$s JOIN %1$s r ON r.c1 <> %4$s";
          case 2 -> "UNION SELECT r.c0, %3$s::int FROM %1$s r LEFT JOIN %2$s ON r.c1 = %4$s";
          default ->
              "UNION ALL SELECT r.c0 + 1, %3$s::int FROM %1$s r JOIN %2$s ON r.c1 = %4$s AND r.c0 IN (1, 2)";
        };
    return new Relation(
        "WITH RECURSIVE %1$s (c0, c1) AS (SELECT c0::int, c1::int FROM (%2$s) s %3$s) TABLE %1$s"
            .formatted(name, start, step.formatted(name, edges.sql(), to, from)),
        Relation.numbered(PAIR),
        2);
  }
}
