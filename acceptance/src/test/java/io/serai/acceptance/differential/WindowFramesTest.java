package io.serai.acceptance.differential;

import io.serai.acceptance.differential.Twins.Match;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Small changes to large partitions, which take the paths that skip rows. Each view has one call,
 * so that no other makes up for a row that it fails to visit.
 */
class WindowFramesTest {
  private static final int VIEWS = 120;
  private static final int COMMITS = 30;
  private static final int ROWS = 60;

  /** These give peers equal results, or see only what peers have in common. */
  private static final List<String> UNDER_TIES =
      List.of(
          "count(*)",
          "count(v)",
          "sum(v)",
          "sum(v::float8)",
          "sum(v * 0.5)",
          "min(v)",
          "max(v)",
          "bit_or(v)",
          "first_value(o)",
          "last_value(o)",
          "nth_value(o, 3)",
          "array_agg(o)",
          "rank()",
          "dense_rank()",
          "percent_rank()",
          "cume_dist()");

  private static final List<String> WITHOUT_TIES =
      List.of(
          "row_number()",
          "ntile(7)",
          "ntile(50)",
          "lag(v)",
          "lead(v, 4, -1)",
          "lag(id, v - 3)",
          "first_value(v)",
          "last_value(v)",
          "nth_value(v, 5)",
          "nth_value(id, v + 1)",
          "string_agg(v::text, '')");

  private static final List<String> EXCLUSIONS = List.of("CURRENT ROW", "GROUP", "TIES");

  private Random random = new Random(0);
  private int lastId;

  static LongStream seeds() {
    long first = Long.getLong("serai.seed", 1);
    return LongStream.range(first, first + (Boolean.getBoolean("serai.long") ? 40 : 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void viewsAgree(long seed) throws SQLException {
    random = new Random(seed);
    String table = "CREATE TABLE t (id int PRIMARY KEY, o int, v int, note int)";
    try (Twins twins = new Twins(Tables.LOCAL, List.of(table))) {
      List<String> first = new ArrayList<>();
      while (first.size() < ROWS) {
        first.add(insert());
      }
      twins.commit(first);
      for (int view = 0; view < VIEWS; view++) {
        twins.createView("v" + view, view % 8 == 0 ? top() : window(), Match.EXACT);
      }
      for (int commit = 0; commit < COMMITS; commit++) {
        List<String> transaction = new ArrayList<>();
        do {
          transaction.add(change());
        } while (random.nextBoolean());
        twins.commit(transaction);
        twins.assertViewsAgree("after commit " + commit + " " + transaction);
      }
      twins.assertQueriesAgree("at the end");
    }
  }

  private String window() {
    String unit = pick(List.of("ROWS", "RANGE", "GROUPS"));
    boolean hasTies = !unit.equals("ROWS") && random.nextInt(4) > 0;
    String call = pick(hasTies || random.nextBoolean() ? UNDER_TIES : WITHOUT_TIES);
    String order = hasTies ? sortKey() : unit.equals("RANGE") ? "id" : sortKey() + ", id";
    int start = random.nextInt(4);
    int end = Math.max(1, start + random.nextInt(5 - start));
    String frame = unit + " BETWEEN " + edge(start) + " AND " + edge(end);
    String exclusion = random.nextInt(4) == 0 ? " EXCLUDE " + pick(EXCLUSIONS) : "";
    return "SELECT id, note, %s OVER (ORDER BY %s %s%s) FROM t"
        .formatted(call, order, frame, exclusion);
  }

  private String top() {
    String function = pick(List.of("row_number", "rank", "dense_rank"));
    String order = sortKey() + (function.equals("row_number") ? ", id" : "");
    int first = random.nextInt(12);
    return "SELECT id, v FROM (SELECT *, %s() OVER (ORDER BY %s) r FROM t) t WHERE r BETWEEN %d AND %d"
        .formatted(function, order, first, first + random.nextInt(8));
  }

  private String sortKey() {
    return "o" + pick(List.of("", " DESC", " NULLS FIRST", " DESC NULLS LAST"));
  }

  private String edge(int kind) {
    return List.of(
            "UNBOUNDED PRECEDING",
            random.nextInt(5) + " PRECEDING",
            "CURRENT ROW",
            random.nextInt(5) + " FOLLOWING",
            "UNBOUNDED FOLLOWING")
        .get(kind);
  }

  private String change() {
    String row = " WHERE id = " + (1 + random.nextInt(lastId));
    return switch (random.nextInt(7)) {
      case 0, 1 -> insert();
      case 2 -> "DELETE FROM t" + row;
      case 3 -> "DELETE FROM t WHERE o = " + random.nextInt(30);
      case 4 -> "UPDATE t SET o = " + value(30) + row;
      case 5 -> "UPDATE t SET v = " + value(9) + row;
      default -> "UPDATE t SET note = note + 1" + row;
    };
  }

  private String insert() {
    return "INSERT INTO t VALUES (%d, %s, %s, 0)".formatted(++lastId, value(30), value(9));
  }

  private String value(int bound) {
    return random.nextInt(12) == 0 ? "NULL" : String.valueOf(random.nextInt(bound));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
