package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.differential.Twins.Answers;
import io.serai.acceptance.differential.Twins.Match;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random indexes, and random queries that they can serve, compared with PostgreSQL. */
class IndexedReadsTest {
  private static final int ROUNDS = 6;
  private static final int QUERIES = 40;

  private final List<List<String>> indexes = new ArrayList<>();
  private Dice dice;
  private Sales sales;

  static LongStream seeds() {
    return LongStream.range(0, Boolean.getBoolean("serai.long") ? 20 : 2)
        .map(run -> run + Long.getLong("serai.seed", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreeWithPostgres(long seed) throws SQLException {
    dice = new Dice(seed);
    sales = new Sales(dice);
    int indexed = 0;
    try (Twins twins = new Twins(Tables.forSeed(seed), Sales.CREATE)) {
      twins.commit(sales.firstRows());
      twins.onSerai("CREATE INDEX ON sale (shop); CREATE INDEX ON line (part)");
      indexes.add(List.of("id"));
      for (int round = 0; round < ROUNDS; round++) {
        twins.onSerai(index() + "; " + index());
        twins.commit(sales.transaction());
        for (int i = 0; i < QUERIES; i++) {
          String query = dice.oneIn(3) ? join() : read();
          Answers answers = twins.askBoth(query, Match.BY_VALUE);
          assertThat(answers.isKnown()).as("%s: %s", query, answers.expected()).isTrue();
          assertThat(answers.actual()).as(query).isEqualTo(answers.expected());
          indexed += twins.plan(query).contains("Index scan") ? 1 : 0;
        }
      }
    }
    assertThat(indexed).isGreaterThan(ROUNDS * QUERIES * 3 / 4);
  }

  private String index() {
    List<String> columns = dice.several(1, 3, () -> dice.pick(Sales.COLUMNS));
    indexes.add(columns);
    return "CREATE INDEX ON sale (%s)"
        .formatted(String.join(", ", columns.stream().map(it -> it + direction()).toList()));
  }

  /** It restricts the first columns of an index, and may sort by the next. */
  private String read() {
    List<String> index = dice.pick(indexes);
    int restricted = dice.below(index.size() + 1);
    List<String> conditions = new ArrayList<>(List.of("true"));
    index.stream().limit(restricted).map(this::condition).forEach(conditions::add);
    if (dice.oneIn(3)) {
      conditions.add(condition(dice.pick(Sales.COLUMNS)));
    }
    String rows = " FROM sale WHERE " + String.join(" AND ", conditions);
    List<String> order =
        index.stream()
            .skip(Math.max(0, Math.min(restricted - dice.below(2), index.size() - 1)))
            .toList();
    String keys = String.join(", ", order.stream().map(it -> it + direction()).toList());
    String limit = " LIMIT %d OFFSET %d".formatted(dice.below(40), dice.below(3) * 10);
    return switch (dice.below(5)) {
      case 0 -> "SELECT *" + rows;
      case 1 -> "SELECT count(*), sum(id)" + rows;
      case 2 ->
          order.get(0).matches("paid|span")
              ? "SELECT id" + rows
              : "SELECT min(%1$s), max(%1$s)".formatted(order.get(0)) + rows;
      case 3 ->
          order.contains("span")
              ? "SELECT id" + rows
              : "SELECT " + String.join(", ", order) + rows + " ORDER BY " + keys + limit;
      default -> "SELECT *" + rows + " ORDER BY " + keys + ", id" + limit;
    };
  }

  private String join() {
    String shops =
        "p.id " + dice.pick("= %s", "IN (%s, 3, 204)", "< 2").formatted(sales.literal("shop"));
    String few = "s.id BETWEEN %1$s AND %1$s + 5".formatted(sales.literal("id"));
    String more = "s." + condition(dice.pick(Sales.COLUMNS));
    return dice.pick(
        "SELECT s.id, p.region FROM shop p JOIN sale s ON s.shop = p.id WHERE " + shops,
        "SELECT s.id, p.id FROM shop p LEFT JOIN sale s ON s.shop = p.id AND %s WHERE %s"
            .formatted(more, shops),
        "SELECT s.id, l.pos, p.size FROM sale s JOIN line l ON l.sale = s.id JOIN shop p ON p.id = s.shop WHERE "
            + shops,
        "SELECT s.id, o.id FROM sale s JOIN sale o ON o.shop IS NOT DISTINCT FROM s.shop WHERE "
            + few,
        "SELECT p.id, t.n FROM shop p JOIN (SELECT shop, count(*) n FROM sale GROUP BY shop) t ON t.shop = p.id WHERE "
            + shops,
        "SELECT p.id, (SELECT sum(qty) FROM sale s WHERE s.shop = p.id) FROM shop p WHERE " + shops,
        "SELECT s.id FROM sale s WHERE NOT EXISTS (SELECT FROM line l WHERE l.sale = s.id AND l.part < 200) AND "
            + few,
        "SELECT s.id FROM sale s WHERE s.id IN (SELECT sale FROM line WHERE part = %d)"
            .formatted(dice.below(500)),
        "SELECT p.id, t.id FROM shop p, LATERAL (SELECT id FROM sale s WHERE s.shop = p.id ORDER BY day, id LIMIT 2) t WHERE "
            + shops,
        "SELECT * FROM line WHERE (sale, pos) > (%d, 1) ORDER BY sale, pos LIMIT 7"
            .formatted(dice.below(900)));
  }

  private String condition(String column) {
    String value = sales.literal(column);
    return column
        + switch (dice.below(10)) {
          case 0 -> dice.pick(" IS NULL", " IS NOT NULL");
          case 1, 2 -> " IN (%s, NULL)".formatted(dice.list(1, 4, () -> sales.literal(column)));
          case 3, 4 -> dice.pick(" < ", " <= ", " > ", " >= ") + value;
          case 5 -> " BETWEEN %s AND %s".formatted(value, sales.literal(column));
          case 6 ->
              column.equals("kind")
                  ? dice.pick(" LIKE 'a%'", " LIKE 'a\\%'", " LIKE 'a long_r%'", " LIKE 'é%'")
                  : " = " + value;
          default -> " = " + value;
        };
  }

  private String direction() {
    return dice.pick("", "", "", " DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }
}
