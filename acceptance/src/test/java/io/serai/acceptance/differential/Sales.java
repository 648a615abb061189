package io.serai.acceptance.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tables that are large enough for an index or a view to be worth reading, and changes to them. */
final class Sales {
  static final int SALES = 2500;
  static final int SHOPS = 200;

  static final List<String> CREATE =
      List.of(
          """
          CREATE TABLE sale (id int PRIMARY KEY, shop int, kind text, code char(3), day date,
            qty smallint NOT NULL, price numeric(8,2), rate numeric, weight float8, span interval,
            paid boolean, at timestamptz)""",
          "CREATE TABLE shop (id bigint PRIMARY KEY, region varchar(12), size int)",
          "CREATE TABLE line (sale int, pos int, part int, PRIMARY KEY (sale, pos))");

  /** The values of those columns of {@code sale} that have few. Some are equal and yet differ. */
  static final Map<String, List<String>> VALUES =
      Map.of(
          "kind", List.of("''", "'a'", "'a%'", "'ab'", "'a long kind'", "'a longer kind'", "'é'"),
          "code", List.of("'x'", "'x '", "'xy'", "'z'"),
          "day",
              List.of("'2020-01-01'", "'2020-01-31'", "'2020-02-01'", "'2021-02-01'", "'infinity'"),
          "qty", List.of("0", "1", "2", "3", "7"),
          "price", List.of("-1", "0.5", "1.5", "2.25", "10", "999.99"),
          "rate", List.of("1", "1.0", "1.00", "2.5", "12345678901234567890.5"),
          "weight", List.of("'-0'", "0", "0.5", "-2.25", "1024"),
          "span", List.of("'1 day'", "'24 hours'", "'1 mon'", "'90 min'"),
          "paid", List.of("true", "false"),
          "at", List.of("'2020-01-01 00:30Z'", "'2020-01-01 23:30Z'", "'2020-06-01 12:00Z'"));

  static final List<String> COLUMNS =
      List.of(
          "shop", "kind", "code", "day", "qty", "price", "rate", "weight", "span", "paid", "at");

  private final Dice dice;
  private int nextSale = SALES;

  Sales(Dice dice) {
    this.dice = dice;
  }

  List<String> firstRows() {
    return List.of(
        "INSERT INTO sale VALUES " + rows(0, SALES, this::sale),
        "INSERT INTO shop VALUES "
            + rows(
                0,
                SHOPS,
                id ->
                    id
                        + ", "
                        + dice.pick("'north'", "'south'", "'west'", "NULL")
                        + ", "
                        + dice.below(4)),
        "INSERT INTO line VALUES "
            + rows(0, SALES, n -> n / 3 + ", " + n % 3 + ", " + dice.below(500)));
  }

  List<String> transaction() {
    String column = dice.pick(COLUMNS);
    int added = 1 + dice.below(60);
    nextSale += added;
    return List.of(
        "INSERT INTO sale VALUES " + rows(nextSale - added, nextSale, this::sale),
        "UPDATE sale SET %s = %s WHERE shop = %s".formatted(column, cell(column), literal("shop")),
        "DELETE FROM sale WHERE id BETWEEN %1$s AND %1$s + 20".formatted(literal("id")),
        "UPDATE shop SET size = size + 1 WHERE id IN (%s)"
            .formatted(dice.list(1, 5, () -> literal("shop"))));
  }

  /** A value that the column of {@code sale} may have. */
  String literal(String column) {
    List<String> values = VALUES.get(column);
    return values != null
        ? dice.pick(values)
        : "" + dice.below(column.equals("id") ? SALES : SHOPS + 5);
  }

  private String sale(int id) {
    return id + ", " + COLUMNS.stream().map(this::cell).collect(joining(", "));
  }

  private String cell(String column) {
    return !column.equals("qty") && dice.oneIn(10) ? "NULL" : literal(column);
  }

  private static String rows(int from, int to, IntFunction<String> row) {
    return IntStream.range(from, to).mapToObj(row).collect(joining("), (", "(", ")"));
  }
}
