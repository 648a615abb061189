package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;

/**
 * Window functions. The calls of a query share one order, and those that count rows are used only
 * if it is by all columns, so that rows which tie are equal.
 */
final class RandomWindows {
  private final RandomQueries queries;
  private final Dice dice;
  private final Relation from;
  private final RandomExpressions rows;
  private final boolean isTotal;
  private final Column key;
  private final String window;

  private RandomWindows(RandomQueries queries, Request request) {
    this.queries = queries;
    this.dice = queries.dice();
    this.from = queries.query(request.nested()).as(queries.alias());
    this.rows = RandomAggregates.over(queries, from.columns()).rows();
    this.isTotal = dice.oneIn(2);
    this.key = dice.pick(from.columns());
    String partition = dice.oneIn(2) ? "PARTITION BY " + rows.any(1).sql() + " " : "";
    String order =
        isTotal
            ? String.join(", ", RandomLimits.totalOrder(dice, from.columns()))
            : key.sql() + RandomLimits.direction(dice);
    this.window = partition + "ORDER BY " + order;
  }

  static Relation make(RandomQueries queries, Request request) {
    return new RandomWindows(queries, request).query();
  }

  private Relation query() {
    List<Column> outputs = new ArrayList<>();
    boolean isTopN = dice.oneIn(4);
    if (isTopN) {
      outputs.add(ranking());
    } else {
      outputs.addAll(dice.several(1, 3, () -> dice.part("call", this::call)));
    }
    outputs.addAll(from.columns());
    Relation query =
        from.withSql(from.sql() + " WINDOW w AS (" + window + ")").select("SELECT", outputs);
    return isTopN
        ? query.withSql(
            "SELECT * FROM (%s) %s WHERE c0 %s"
                .formatted(query.sql(), queries.alias(), dice.pick("= 1", "<= 2", "< 4", "= 2")))
        : query;
  }

  private Column ranking() {
    String function = isTotal ? dice.pick("row_number", "rank") : dice.pick("rank", "dense_rank");
    return new Column(function + "() OVER w", Family.INTEGER);
  }

  private Column call() {
    Column value = rows.any(0);
    String operand = value.sql();
    return switch (dice.below(isTotal ? 10 : 6)) {
      case 0 -> ranking();
      case 1 ->
          new Column(
              RandomAggregates.rounded(dice.pick("percent_rank", "cume_dist") + "() OVER w"),
              Family.NUMERIC);
      case 6 -> new Column("ntile(" + (1 + dice.below(4)) + ") OVER w", Family.INTEGER);
      case 7 ->
          new Column(
              "%s(%s%s) OVER w"
                  .formatted(
                      dice.pick("lag", "lead"), operand, dice.pick("", ", 2", ", 1, " + operand)),
              value.family());
      case 8 ->
          new Column(
              dice.pick("first_value(%s)", "last_value(%s)", "nth_value(%s, 2)").formatted(operand)
                  + over(),
              value.family());
      case 9 ->
          new Column(
              "array_agg(" + Family.INTEGER.cast(rows.of(Family.INTEGER, 0)) + ")" + over(),
              Family.ARRAY);
      default -> {
        Family family = value.family() == Family.JSON ? Family.INTEGER : value.family();
        yield new Column(new RandomAggregates(rows, over()).of(family), family);
      }
    };
  }

  private String over() {
    if (dice.below(4) == 0) {
      return " OVER w";
    }
    String unit =
        isTotal ? dice.pick("ROWS", "ROWS", "RANGE") : dice.pick("RANGE", "RANGE", "GROUPS");
    boolean hasOffsets = !unit.equals("RANGE") || (!isTotal && key.family().isNumber());
    List<String> bounds =
        hasOffsets
            ? List.of(
                "UNBOUNDED PRECEDING",
                "2 PRECEDING",
                "1 PRECEDING",
                "CURRENT ROW",
                "1 FOLLOWING",
                "2 FOLLOWING",
                "UNBOUNDED FOLLOWING")
            : List.of("UNBOUNDED PRECEDING", "CURRENT ROW", "UNBOUNDED FOLLOWING");
    int start = dice.below(bounds.size() - 1);
    String end = dice.pick(bounds.subList(Math.max(1, start), bounds.size()));
    String exclusion = dice.oneIn(6) ? " EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES") : "";
    return " OVER (w %s BETWEEN %s AND %s%s)".formatted(unit, bounds.get(start), end, exclusion);
  }
}
