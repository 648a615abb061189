package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;

/**
 * One random query over the tables and over earlier views. Nothing in it can fail, tells equal
 * values apart or depends on the order of ties, so every correct plan gives the same answer.
 */
final class RandomQueries {
  /** Keeps results small: a join's rows can be the product of its tables'. */
  private static final int MAX_TABLES = 4;

  private static final List<Relation> TABLES = Table.WIDER.stream().map(Relation::of).toList();

  private final Dice dice;
  private final List<Relation> views;
  private int aliases;

  private RandomQueries(Dice dice, List<Relation> views) {
    this.dice = dice;
    this.views = views;
  }

  static Relation make(Dice dice, List<Relation> views) {
    int depth = dice.oneIn(4) ? 3 : 2;
    return new RandomQueries(dice, views)
        .query(new Request(depth, MAX_TABLES, List.of(), List.of()));
  }

  Dice dice() {
    return dice;
  }

  String alias() {
    return "t" + aliases++;
  }

  Relation query(Request request) {
    return dice.part(
        "query",
        () ->
            switch (request.depth() <= 0 ? 0 : dice.below(20)) {
              case 11, 12 -> RandomSetOperations.make(this, request);
              case 13, 14 -> RandomLimits.make(this, request);
              case 15, 16, 17 -> select(RandomWindows.make(this, request).as(alias()), request);
              case 18 -> select(RandomRecursion.make(this, request).as(alias()), request);
              case 19 -> withQuery(request);
              default -> select(RandomJoins.make(this, request), request);
            });
  }

  /** A table, a view or a query, under an alias. */
  Relation item(Request request) {
    Relation relation =
        dice.part(
            "item",
            () -> {
              List<Relation> small =
                  views.stream().filter(it -> it.tables() <= request.tables()).toList();
              int choice = dice.below(10);
              if (choice > 7 && request.depth() > 0) {
                return query(request.nested());
              }
              return dice.pick(choice == 7 && !small.isEmpty() ? small : TABLES);
            });
    return relation.as(alias());
  }

  RandomExpressions over(List<Column> columns, Request request) {
    return new RandomExpressions(this, columns, request);
  }

  /** A query that is named once and read twice. */
  private Relation withQuery(Request request) {
    Relation query = query(request.nested().within(Math.max(1, request.tables() / 2)));
    Relation name = query.withSql(alias());
    Relation both = RandomJoins.join(this, name.as(alias()), name.as(alias()), request);
    Relation select = select(both, request);
    return select.withSql("WITH %s AS (%s) %s".formatted(name.sql(), query.sql(), select.sql()));
  }

  private Relation select(Relation from, Request request) {
    RandomExpressions rows = over(from.columns(), request);
    List<String> where = dice.part("where", () -> where(rows, request));
    Relation source =
        where.isEmpty() ? from : from.withSql(from.sql() + " WHERE " + String.join(" AND ", where));
    if (dice.oneIn(3)) {
      Relation ungrouped = source;
      source = dice.part("groups", () -> RandomGrouping.of(this, ungrouped, request));
    }
    RandomExpressions results = over(source.columns(), request);
    List<Column> outputs =
        request.families().isEmpty()
            ? dice.several(1, 4, () -> results.any(2))
            : request.families().stream().map(it -> new Column(results.of(it, 1), it)).toList();
    if (request.families().isEmpty() && dice.oneIn(15)) {
      outputs = new ArrayList<>(outputs);
      outputs.add(RandomFunctions.rows(results));
    }
    return source.select(dice.oneIn(7) ? "SELECT DISTINCT" : "SELECT", outputs);
  }

  private List<String> where(RandomExpressions rows, Request request) {
    List<String> conditions = new ArrayList<>();
    if (dice.below(5) > 2) {
      conditions.addAll(dice.several(1, dice.oneIn(4) ? 2 : 1, () -> rows.condition(1)));
    }
    if (!request.outer().isEmpty() && dice.below(3) > 0) {
      conditions.add(rows.match(request.outer()));
    }
    if (dice.oneIn(25)) {
      conditions.add(RandomFunctions.call(RandomFunctions.TIME_FILTER, rows, 0));
    }
    return conditions;
  }
}
