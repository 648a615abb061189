package io.serai.benchmarks.interfaces;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.TpchQueries;
import io.serai.benchmarks.tpch.TpchSchema;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The 22 TPC-H queries on empty tables, where all their time is planning and compiling. */
record Planning(List<Endpoint> servers, int views) {
  private static final int REPEATS = 20;

  /** So many of the small views are timed together. */
  private static final int STRETCH = 20;

  void measure(Timings timings) throws Exception {
    for (Endpoint server : servers) {
      server.execute(TpchSchema.create());
    }
    put(timings, "create a view, new server", createViews());
    put(timings, "create a view, again", createViews());
    put(timings, "query, first time", eachQuery(1, Planning::query));
    put(timings, "query, seen before", eachQuery(REPEATS, Planning::query));
    for (int number = 1; number <= TpchQueries.COUNT; number++) {
      Set<List<String>> answers = new HashSet<>();
      for (Endpoint server : servers) {
        answers.add(SeraiProcess.query(server.connection(), TpchQueries.text(number)));
        answers.add(SeraiProcess.query(server.connection(), "SELECT * FROM q" + number));
      }
      if (answers.size() > 1) {
        throw new IllegalStateException("the answers to Q" + number + " differ: " + answers);
      }
    }
    growCatalog(timings);
  }

  /** Times the small views that bring their number to 20, to 200 and so on. */
  private void growCatalog(Timings timings) throws Exception {
    double[][] latest = new double[STRETCH][];
    for (int number = 1, reported = STRETCH; number <= views; number++) {
      String[] texts =
          creation(
              "small" + number,
              "SELECT o_custkey, sum(o_totalprice) FROM orders WHERE o_orderkey > %d GROUP BY 1"
                  .formatted(number));
      latest[number % STRETCH] = time(texts, 1);
      if (number == reported) {
        put(
            timings,
            "create small views %,d to %,d".formatted(number - STRETCH + 1, number),
            latest);
        reported *= 10;
      }
    }
  }

  private double[][] createViews() throws Exception {
    for (Endpoint server : servers) {
      for (int number = 1; number <= TpchQueries.COUNT; number++) {
        server.execute("DROP MATERIALIZED VIEW IF EXISTS q" + number);
      }
    }
    return eachQuery(1, number -> creation("q" + number, TpchQueries.unordered(number)));
  }

  /** A view counts as made once it has been read. */
  private static String[] creation(String view, String query) {
    return new String[] {
      "CREATE MATERIALIZED VIEW " + view + " AS " + query, "SELECT * FROM " + view
    };
  }

  private static String[] query(int number) {
    return new String[] {TpchQueries.text(number)};
  }

  /** For each query, each server's time. */
  private double[][] eachQuery(int rounds, IntFunction<String[]> statements) throws Exception {
    double[][] millis = new double[TpchQueries.COUNT][];
    for (int i = 0; i < millis.length; i++) {
      millis[i] = time(statements.apply(i + 1), rounds);
    }
    return millis;
  }

  private double[] time(String[] texts, int rounds) throws Exception {
    return Timings.best(servers, rounds, server -> Timings.millis(() -> server.execute(texts)));
  }

  private void put(Timings timings, String work, double[][] millis) {
    List<double[]> byServer =
        IntStream.range(0, servers.size())
            .mapToObj(server -> Arrays.stream(millis).mapToDouble(it -> it[server]).toArray())
            .toList();
    timings.put(
        work + ": median", byServer.stream().mapToDouble(Quantiles.median()::compute).toArray());
    timings.put(work + ": slowest", byServer.stream().mapToDouble(Doubles::max).toArray());
  }
}
