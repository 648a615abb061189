package io.serai.acceptance.differential;

import java.util.List;

/**
 * Calls of aggregate functions. A list is sorted by its own elements last, and a float that
 * PostgreSQL computes inexactly is rounded away from any tie.
 *
 * @param window what follows each call: an OVER clause, or nothing
 */
record RandomAggregates(RandomExpressions rows, String window) {
  /** The arguments read no outer column, which could make the call an outer query's. */
  static RandomAggregates over(RandomQueries queries, List<Column> columns) {
    return new RandomAggregates(queries.over(columns, new Request(0, 1, List.of(), List.of())), "");
  }

  Column any() {
    Family family = rows.any(1).family();
    return new Column(of(family), family);
  }

  String of(Family family) {
    Dice dice = rows.dice();
    return dice.part(
        "aggregate",
        () -> {
          if (family.hasMinAndMax() && dice.oneIn(4)) {
            return call(dice.pick("min", "max"), rows.of(family, 1));
          }
          if (window.isEmpty() && dice.oneIn(6)) {
            return withinGroup(
                dice.pick("mode()", "percentile_disc(0.5)", "percentile_disc(0.9)"), family);
          }
          return switch (family) {
            case INTEGER -> integer();
            case NUMERIC -> numeric();
            case FLOAT ->
                window.isEmpty() && dice.oneIn(2)
                    ? withinGroup("percentile_cont(0.25)", family)
                    : call("sum", rows.of(family, 1));
            case BOOLEAN -> call(dice.pick("bool_and", "bool_or", "every"), rows.condition(0));
            case TEXT, ARRAY, JSON ->
                window.isEmpty() ? list(family) : call("max", rows.of(family, 0));
            default -> call("max", rows.of(family, 1));
          };
        });
  }

  private String integer() {
    Dice dice = rows.dice();
    return switch (dice.below(7)) {
      case 0, 1 -> "count(*)" + clauses();
      case 2, 3 -> call("count", rows.any(1).sql());
      case 4 ->
          call(
              dice.pick("bit_and", "bit_or", "bit_xor"),
              Family.INTEGER.cast(rows.of(Family.INTEGER, 1)));
      default -> call("sum", rows.of(Family.INTEGER, 1));
    };
  }

  private String numeric() {
    Dice dice = rows.dice();
    return switch (dice.below(5)) {
      case 0, 1 -> call("sum", rows.of(Family.NUMERIC, 1));
      case 2 -> rounded(call("avg", number()));
      case 3 -> rounded(call(dice.pick("variance", "var_pop", "stddev", "stddev_pop"), number()));
      default ->
          rounded(
              call(
                  dice.pick("covar_pop", "covar_samp", "regr_sxy", "regr_avgx", "regr_count"),
                  number() + ", " + number()));
    };
  }

  private String number() {
    return rows.of(rows.dice().pick(List.of(Family.INTEGER, Family.NUMERIC, Family.FLOAT)), 0);
  }

  private String list(Family family) {
    Dice dice = rows.dice();
    Family of = family == Family.TEXT ? Family.TEXT : Family.INTEGER;
    String element = of.cast(rows.of(of, 1));
    boolean distinct = dice.oneIn(4);
    String first =
        distinct || dice.below(2) == 0
            ? ""
            : rows.any(0).sql() + RandomLimits.direction(dice) + ", ";
    String head =
        switch (family) {
          case TEXT -> "string_agg(%s%s, ','";
          case ARRAY -> "array_agg(%s%s";
          default -> !distinct && dice.oneIn(2) ? "jsonb_object_agg(%s'a', %s" : "jsonb_agg(%s%s";
        };
    return head.formatted(distinct ? "DISTINCT " : "", element)
        + " ORDER BY %s%s%s)".formatted(first, element, RandomLimits.direction(dice))
        + clauses();
  }

  private String withinGroup(String function, Family family) {
    return "%s WITHIN GROUP (ORDER BY %s%s)%s"
        .formatted(function, rows.of(family, 1), RandomLimits.direction(rows.dice()), clauses());
  }

  private String call(String function, String arguments) {
    boolean distinct = window.isEmpty() && rows.dice().oneIn(5);
    return function + (distinct ? "(DISTINCT " : "(") + arguments + ")" + clauses();
  }

  private String clauses() {
    return (rows.dice().oneIn(5) ? " FILTER (WHERE " + rows.condition(0) + ")" : "") + window;
  }

  static String rounded(String number) {
    return "round((" + number + ")::numeric + 0.000001237, 3)";
  }
}
