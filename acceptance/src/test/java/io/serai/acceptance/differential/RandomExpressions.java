package io.serai.acceptance.differential;

import java.util.List;

/** Values and conditions over some columns. A depth says how many operations may be nested. */
final class RandomExpressions {
  private final RandomQueries queries;
  private final Dice dice;
  private final List<Column> columns;
  private final Request request;

  /** The request is that of the query in which the expressions stand. */
  RandomExpressions(RandomQueries queries, List<Column> columns, Request request) {
    this.queries = queries;
    this.dice = queries.dice();
    this.columns = columns;
    this.request = request;
  }

  Dice dice() {
    return dice;
  }

  /** Mostly of a family that some column has. */
  Column any(int depth) {
    return dice.part(
        "any",
        () -> {
          Column column = dice.pick(columns);
          if (depth == 0 || !dice.oneIn(3)) {
            return column;
          }
          Family family =
              dice.oneIn(3)
                  ? dice.pick(
                      List.of(
                          Family.INTEGER, Family.TEXT, Family.BOOLEAN, Family.JSON, Family.ARRAY))
                  : column.family();
          return new Column(computed(family, depth - 1), family);
        });
  }

  String of(Family family, int depth) {
    return dice.part(
        "value",
        () -> {
          if (depth > 0 && dice.oneIn(3)) {
            return computed(family, depth - 1);
          }
          List<Column> visible =
              dice.oneIn(8) && !request.outer().isEmpty() ? request.outer() : columns;
          List<Column> fitting = visible.stream().filter(it -> it.family() == family).toList();
          return fitting.isEmpty() ? literal(family) : dice.pick(fitting).sql();
        });
  }

  String condition(int depth) {
    return dice.part(
        "condition", () -> depth > 0 && !dice.oneIn(3) ? compound(depth - 1) : test(depth));
  }

  /** Ties one of these columns to one of some others, mostly by equality. */
  String match(List<Column> others) {
    return dice.part(
        "match",
        () -> {
          Column other = matchable(others);
          String own = of(comparable(other.family()), dice.oneIn(4) ? 1 : 0);
          return switch (dice.below(12)) {
            case 7 -> own + " IS NOT DISTINCT FROM " + other.sql();
            case 8, 9 -> own + dice.pick(" < ", " <= ", " > ", " >= ", " <> ") + other.sql();
            case 10 -> "%s BETWEEN %s AND %s".formatted(other.sql(), own, of(other.family(), 1));
            case 11 -> "(%s = %s OR %s)".formatted(own, other.sql(), condition(0));
            default -> own + " = " + other.sql();
          };
        });
  }

  /** One of some other columns, if possible of a family that these have; often a table's key. */
  Column matchable(List<Column> others) {
    List<Column> fitting =
        others.stream()
            .filter(other -> columns.stream().anyMatch(it -> it.family() == other.family()))
            .toList();
    List<Column> choices = fitting.isEmpty() ? others : fitting;
    return dice.oneIn(2) ? dice.pick(choices) : choices.get(0);
  }

  /** The family itself, or now and then another kind of number. */
  Family comparable(Family family) {
    return family.isNumber() && dice.oneIn(6)
        ? dice.pick(List.of(Family.INTEGER, Family.NUMERIC, Family.FLOAT))
        : family;
  }

  String operator() {
    return dice.pick(" <> ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  String literal(Family family) {
    return family.cast(dice.pick(family.literals()));
  }

  private String computed(Family family, int depth) {
    int choice = dice.below(10);
    if (choice > 6 && request.depth() > 0) {
      return subqueries().scalar(family);
    }
    if (family == Family.BOOLEAN) {
      return "(" + condition(depth + 1) + ")";
    }
    return switch (choice) {
      case 0 ->
          dice.pick("coalesce", "nullif", "greatest", "least")
              + "(%s, %s)".formatted(of(family, depth), literal(family));
      case 1 ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(depth), of(family, depth), of(family, depth));
      default -> RandomFunctions.call(family.name(), this, depth);
    };
  }

  private String test(int depth) {
    Column left = any(depth);
    Family family = left.family();
    return switch (dice.below(9)) {
      case 0, 1 -> left.sql() + dice.pick(" IS NOT NULL", " IS NOT NULL", " IS NULL");
      case 2, 3 -> left.sql() + operator() + literal(family);
      case 4 -> left.sql() + operator() + of(comparable(family), depth);
      case 5 ->
          left.sql()
              + dice.pick(" NOT IN (", " IN (")
              + dice.list(1, 4, () -> literal(family))
              + ")";
      case 6 -> left.sql() + " IS DISTINCT FROM " + of(family, 0);
      case 7 -> {
        Column second = any(0);
        yield "(%s, %s)%s(%s, %s)"
            .formatted(
                left.sql(),
                second.sql(),
                dice.oneIn(5) ? " IS DISTINCT FROM " : operator(),
                dice.oneIn(2) ? of(family, 0) : literal(family),
                literal(second.family()));
      }
      default -> RandomFunctions.call(Family.BOOLEAN.name(), this, 0);
    };
  }

  private String compound(int depth) {
    return switch (dice.below(request.depth() > 0 ? 9 : 4)) {
      case 0, 1 -> "(%s OR %s)".formatted(condition(depth + dice.below(2)), condition(depth));
      case 2 -> "NOT (%s AND %s)".formatted(condition(depth + dice.below(2)), condition(depth));
      case 3 ->
          "((%1$s AND %2$s) OR (%3$s AND %1$s))"
              .formatted(condition(depth), condition(0), condition(0));
      default -> subqueries().condition(this);
    };
  }

  private RandomSubqueries subqueries() {
    Request nested = request.nested();
    return new RandomSubqueries(
        queries, dice.oneIn(4) ? nested.uncorrelated() : nested.seeing(columns));
  }
}
