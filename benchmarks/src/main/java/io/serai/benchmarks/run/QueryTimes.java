package io.serai.benchmarks.run;

import com.google.common.math.Quantiles;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How long one engine takes over each of some queries, and what it answers. Each round repeats each
 * query for a tenth of a second and takes the median. The best round counts.
 *
 * @param firstMillis for the first run of each
 */
public record QueryTimes(
    Map<String, Double> millis, Map<String, Double> firstMillis, Map<String, Contents> answers)
    implements Serializable {
  private static final long ROUND_NANOS = 100_000_000;

  /** Sends a query's text, and fetches all its rows. */
  private interface Engine {
    List<List<@Nullable Object>> run(String sql) throws SQLException;
  }

  /** Takes the texts by their names. */
  public static QueryTimes of(Session session, Map<String, String> queries, int rounds)
      throws SQLException {
    return measure(
        sql -> session.execute(sql).rows().stream().map(Row::values).toList(), queries, rounds);
  }

  public static QueryTimes of(Connection connection, Map<String, String> queries, int rounds)
      throws SQLException {
    return measure(sql -> rows(connection, sql), queries, rounds);
  }

  public static List<List<@Nullable Object>> rows(Connection connection, String sql)
      throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int i = 1; i <= width; i++) {
          row.add(result.getObject(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  public double millis(String query) {
    return Objects.requireNonNull(millis.get(query));
  }

  public double firstMillis(String query) {
    return Objects.requireNonNull(firstMillis.get(query));
  }

  /** Throws unless the other engine has given the same rows for each of these queries. */
  public void requireAnswersOf(QueryTimes other, String what) {
    answers.forEach(
        (query, answer) -> {
          String wrong = answer.difference(Objects.requireNonNull(other.answers.get(query)));
          if (!wrong.isEmpty()) {
            throw new IllegalStateException(what + " differ for " + query + ". " + wrong);
          }
        });
  }

  private static QueryTimes measure(Engine engine, Map<String, String> queries, int rounds)
      throws SQLException {
    QueryTimes times = new QueryTimes(new HashMap<>(), new HashMap<>(), new HashMap<>());
    for (Map.Entry<String, String> query : queries.entrySet()) {
      long start = System.nanoTime();
      List<List<@Nullable Object>> rows = engine.run(query.getValue());
      times.firstMillis.put(query.getKey(), (System.nanoTime() - start) / 1e6);
      times.answers.put(query.getKey(), Contents.of(rows));
    }
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<String, String> query : queries.entrySet()) {
        times.millis.merge(query.getKey(), median(engine, query.getValue()), Math::min);
      }
    }
    return times;
  }

  private static double median(Engine engine, String sql) throws SQLException {
    List<Double> millis = new ArrayList<>();
    long end = System.nanoTime() + ROUND_NANOS;
    do {
      long start = System.nanoTime();
      engine.run(sql);
      millis.add((System.nanoTime() - start) / 1e6);
    } while (System.nanoTime() < end);
    return Quantiles.median().compute(millis);
  }
}
