package io.serai.acceptance.differential;

import java.util.List;
import java.util.function.Function;

/**
 * Expressions over some columns. Whatever can fail is guarded, and nothing tells equal values
 * apart, so every correct plan gives the same answer.
 */
final class RandomExpressions {
  private final Dice dice;
  private final List<Column> columns;
  private final Function<Family, String> subquery;

  /**
   * @param subquery makes a query with one column, {@code c0}, of a family
   */
  RandomExpressions(Dice dice, List<Column> columns, Function<Family, String> subquery) {
    this.dice = dice;
    this.columns = columns;
    this.subquery = subquery;
  }

  Column any(int depth) {
    Family family = dice.pick(columns).family();
    return new Column(of(family, depth), family);
  }

  String of(Family family, int depth) {
    if (depth == 0 || !dice.oneIn(3)) {
      List<Column> fitting = columns.stream().filter(it -> it.family() == family).toList();
      return fitting.isEmpty() ? literal(family) : dice.pick(fitting).sql();
    }
    if (family == Family.BOOLEAN) {
      return "(" + condition(depth - 1) + ")";
    }
    String operand = of(family, depth - 1);
    return switch (dice.below(8)) {
      case 0 -> "coalesce(%s, %s)".formatted(operand, literal(family));
      case 1 ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(depth - 1), operand, of(family, depth - 1));
      case 2 ->
          "(SELECT %s(c0) FROM (%s) q)".formatted(dice.pick("min", "max"), subquery.apply(family));
      default -> computed(family, operand);
    };
  }

  String condition(int depth) {
    Column left = any(depth);
    return switch (dice.below(depth == 0 ? 6 : 14)) {
      case 0, 1 -> comparison(left, literal(left.family()));
      case 2 -> comparison(left, of(comparable(left.family()), depth));
      case 3 -> left.sql() + dice.pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
      case 4 ->
          "%s %s (%s)"
              .formatted(
                  left.sql(),
                  dice.pick("IN", "NOT IN"),
                  String.join(", ", dice.several(1, 4, () -> literal(left.family()))));
      case 5 -> left.sql() + " IS DISTINCT FROM " + of(left.family(), 0);
      case 6, 7 -> "(%s OR %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 8 -> "NOT (%s AND %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 9 ->
          "((%1$s AND %2$s) OR (%3$s AND %1$s))"
              .formatted(condition(depth - 1), condition(0), condition(0));
      case 10 -> dice.pick("EXISTS (", "NOT EXISTS (") + subquery.apply(left.family()) + ")";
      default ->
          "%s %s (%s)"
              .formatted(
                  left.sql(),
                  dice.pick("IN", "IN", "NOT IN", "NOT IN", "< ANY", ">= ALL", "<> ANY", "= ALL"),
                  subquery.apply(comparable(left.family())));
    };
  }

  /** An aggregate function over these columns. */
  Column aggregate() {
    Column argument = any(1);
    Family family = argument.family();
    String filter = dice.oneIn(5) ? " FILTER (WHERE " + condition(0) + ")" : "";
    String call = (dice.oneIn(5) ? "(DISTINCT " : "(") + argument.sql() + ")" + filter;
    int choice = dice.below(8);
    if (choice < 3 && family.isNumber()) {
      return new Column("sum" + call, family);
    }
    if (choice == 3 && family.isNumber() && family != Family.FLOAT) {
      return new Column("round(avg" + call + ", 4)", Family.NUMERIC);
    }
    if (choice < 6 && family != Family.BOOLEAN) {
      return new Column(dice.pick("min", "max") + call, family);
    }
    return new Column(dice.oneIn(2) ? "count" + call : "count(*)" + filter, Family.INTEGER);
  }

  /** The family itself, or now and then another kind of number. */
  Family comparable(Family family) {
    return family.isNumber() && dice.oneIn(4)
        ? dice.pick(List.of(Family.INTEGER, Family.NUMERIC, Family.FLOAT))
        : family;
  }

  private String comparison(Column left, String right) {
    return left.sql() + dice.pick(" = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ") + right;
  }

  private String computed(Family family, String operand) {
    String other = of(family, 0);
    return switch (family) {
      case INTEGER ->
          dice.pick(
                  "(%1$s + %2$s)",
                  "(%1$s - 1)",
                  "(%1$s %% 2)",
                  "mod(%1$s, nullif(%2$s, 0))",
                  "CASE WHEN %1$s <> 0 THEN mod(7, %1$s) END")
              .formatted(operand, other);
      case NUMERIC, FLOAT ->
          dice.pick("(%1$s + %2$s)", "(%1$s * 2)", "abs(%1$s)").formatted(operand, other);
      case TEXT -> dice.pick("upper(%1$s)", "(%1$s || %2$s)").formatted(operand, other);
      case DATE -> "(" + operand + " + 1)";
      default -> operand;
    };
  }

  private String literal(Family family) {
    String literal = dice.pick(family.literals());
    return switch (family) {
      case TEXT -> literal + "::text";
      case NUMERIC -> "(" + literal + ")::numeric";
      default -> "(" + literal + ")::" + (family == Family.INTEGER ? "int" : typeName(family));
    };
  }

  private static String typeName(Family family) {
    return family == Family.FLOAT ? "float8" : family.name();
  }
}
