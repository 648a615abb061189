package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.differential.Twins.Answers;
import io.serai.acceptance.differential.Twins.Match;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random views, and random queries that resemble them, compared with PostgreSQL. Many can be
 * answered from a view, and many only seem to be.
 */
class ViewAnswersTest {
  private static final int ROUNDS = 5;
  private static final int VIEWS = 5;
  private static final int QUERIES = 50;
  private static final String JOINED = "sale s JOIN shop p ON p.id = s.shop";

  private static final List<String> KEYS =
      List.of("s.shop", "s.kind", "s.code", "s.day", "s.qty", "s.rate", "s.paid", "s.at::date");
  private static final List<String> TOTALS =
      List.of(
          "count(*)",
          "count(s.price)",
          "sum(s.price)",
          "sum(s.qty)",
          "sum(s.rate)",
          "sum(s.span)",
          "sum(s.weight)",
          "min(s.kind)",
          "max(s.day)",
          "min(s.price)",
          "avg(s.qty)",
          "count(DISTINCT s.price)",
          "sum(s.qty) FILTER (WHERE s.paid)",
          "sum(s.qty * s.price)");

  private Dice dice;
  private Sales sales;

  /** A grouped one has totals. */
  private record Query(
      String from, List<String> where, List<String> columns, List<String> totals, String having) {
    String sql() {
      List<String> outputs = Stream.concat(columns.stream(), totals.stream()).toList();
      return "SELECT %s FROM %s WHERE %s%s%s"
          .formatted(
              String.join(
                  ", ",
                  IntStream.range(0, outputs.size())
                      .mapToObj(i -> outputs.get(i) + " AS c" + i)
                      .toList()),
              from,
              where.isEmpty() ? "true" : String.join(" AND ", where),
              totals.isEmpty() || columns.isEmpty()
                  ? ""
                  : " GROUP BY " + String.join(", ", columns),
              having);
    }
  }

  @ParameterizedTest
  @MethodSource("io.serai.acceptance.differential.IndexedReadsTest#seeds")
  void agreeWithPostgres(long seed) throws SQLException {
    dice = new Dice(seed);
    sales = new Sales(dice);
    int rewritten = 0;
    try (Twins twins = new Twins(Tables.forSeed(seed), Sales.CREATE)) {
      twins.commit(sales.firstRows());
      List<Query> views = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < VIEWS; i++) {
          views.add(view());
          twins.createView("v" + views.size(), views.get(views.size() - 1).sql(), Match.BY_VALUE);
          twins.read("v" + views.size());
        }
        twins.commit(sales.transaction());
        for (int i = 0; i < QUERIES; i++) {
          String query = enclosed(resembling(dice.pick(views)));
          Answers answers = twins.askBoth(query, Match.BY_VALUE);
          String plan = twins.plan(query);
          assertThat(answers.isKnown()).as("%s: %s", query, answers.expected()).isTrue();
          assertThat(answers.actual()).as("%s%n%s", query, plan).isEqualTo(answers.expected());
          rewritten += plan.contains("materialized view") ? 1 : 0;
        }
      }
    }
    assertThat(rewritten).isBetween(ROUNDS * QUERIES / 3, ROUNDS * QUERIES * 9 / 10);
  }

  private Query view() {
    String from = dice.pick("sale s", "sale s", JOINED, "sale s LEFT JOIN shop p ON p.id = s.shop");
    boolean grouped = !dice.oneIn(3);
    List<String> columns =
        new ArrayList<>(
            distinct(dice.several(grouped ? 0 : 3, grouped ? 3 : 6, () -> dice.pick(KEYS))));
    if (from.contains("shop p")) {
      columns.add("p.region");
    }
    List<String> totals =
        grouped ? distinct(dice.several(4, 12, () -> dice.pick(TOTALS))) : List.of();
    List<String> where =
        dice.several(grouped ? 0 : 1, grouped ? 1 : 2, () -> condition(dice.pick(KEYS)));
    return new Query(from, where, columns, totals, grouped && dice.oneIn(6) ? having() : "");
  }

  private Query resembling(Query view) {
    if (dice.oneIn(10)) {
      return view;
    }
    List<String> where = new ArrayList<>(view.where());
    if (!where.isEmpty() && dice.oneIn(4)) {
      where.set(0, condition(where.get(0).split(" ", 2)[0]));
    }
    List<String> columns = new ArrayList<>(dice.oneIn(4) ? view.columns() : some(view.columns()));
    if (!view.columns().isEmpty() && dice.oneIn(2)) {
      where.add(condition(dice.pick(dice.oneIn(8) ? KEYS : view.columns())));
    }
    columns.replaceAll(column -> dice.oneIn(6) ? coarser(column) : column);
    String from = view.from();
    if (dice.oneIn(5)) {
      from += " JOIN shop q ON q.id = " + (view.columns().contains("s.qty") ? "s.qty" : "s.shop");
      columns.add("q.size");
    }
    List<String> totals = new ArrayList<>(some(view.totals()));
    if (!view.totals().isEmpty() && (totals.isEmpty() || dice.oneIn(4))) {
      totals.add(
          dice.pick(
              "count(*)",
              "avg(s.price)",
              "avg(s.qty)",
              "count(DISTINCT s.kind)",
              "max(s.qty)",
              "count(*) + 1"));
    } else if (columns.isEmpty() && totals.isEmpty()) {
      totals.add("count(*)");
    }
    String having = !totals.isEmpty() && dice.oneIn(5) ? having() : view.having();
    return new Query(from, where, distinct(columns), totals, having);
  }

  private String enclosed(Query query) {
    return switch (dice.below(8)) {
      case 0 -> "SELECT count(*), count(c0) FROM (%s) t".formatted(query.sql());
      case 1 -> "SELECT t.*, z.id FROM (%s) t, shop z WHERE z.id < 2".formatted(query.sql());
      case 2 -> "%1$s UNION ALL %1$s".formatted(query.sql());
      default -> query.sql();
    };
  }

  private static String coarser(String column) {
    return switch (column) {
      case "s.kind" -> "length(s.kind)";
      case "s.day" -> "date_trunc('month', s.day)";
      case "s.rate" -> "scale(s.rate)";
      case "s.qty", "s.shop" -> column + " % 2";
      default -> "(" + column + " IS NULL)";
    };
  }

  private String condition(String column) {
    String name = column.substring(2);
    Supplier<String> value =
        () ->
            name.equals("region")
                ? dice.pick("'north'", "'west'")
                : sales.literal(name.equals("at::date") ? "day" : name);
    return column
        + switch (dice.below(6)) {
          case 0 -> " IS NOT NULL";
          case 1 -> " IN (%s)".formatted(dice.list(2, 3, value));
          default -> dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ") + value.get();
        };
  }

  private String having() {
    return " HAVING count(*) > " + dice.pick("0", "3", "20");
  }

  private List<String> some(List<String> all) {
    return all.stream().filter(it -> dice.oneIn(2)).toList();
  }

  private static List<String> distinct(List<String> items) {
    return items.stream().distinct().toList();
  }
}
