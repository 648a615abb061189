package io.serai.benchmarks.startable;

import static java.util.stream.Collectors.joining;

import io.serai.acceptance.ssb.SsbData;
import io.serai.acceptance.ssb.SsbQuery;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that Serai does in {@link StartableBenchmark}. It throws if two of its answers differ. */
record StartableRuns(double scale, int rounds) implements Job<StartableRuns.Results> {
  private static final String UNORDERED =
      """
      CREATE TABLE unordered AS SELECT * FROM lineorder
      JOIN date ON lo_orderdate = d_datekey JOIN customer ON lo_custkey = c_custkey
      JOIN supplier ON lo_suppkey = s_suppkey JOIN part ON lo_partkey = p_partkey""";

  record Results(
      QueryTimes star, QueryTimes unordered, QueryTimes startable, Map<String, String> figures)
      implements Serializable {}

  static Map<String, String> texts(Function<SsbQuery, String> text) {
    Map<String, String> texts = new LinkedHashMap<>();
    SsbQuery.ALL.forEach(query -> texts.put(query.toString(), text.apply(query)));
    return texts;
  }

  @Override
  public Results run() throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder());
        Session session = warehouse.session()) {
      Map<String, String> figures = new LinkedHashMap<>();
      new SsbData(scale).load(session);
      double starSize = megabytes(session, scratch.folder());
      figures.put("the star's chunks", number(starSize, " MB"));

      // The advice follows the workload, in which each query is to count once.
      SsbQuery.ALL.forEach(query -> session.execute(query.sql()));
      figures.put("advised layout", advice(session));
      long start = System.nanoTime();
      session.execute("CREATE STARTABLE wide FROM lineorder");
      session.execute("SELECT FROM wide LIMIT 1");
      figures.put("build", number((System.nanoTime() - start) / 1e9, " s"));
      figures.put("its chunks", number(megabytes(session, scratch.folder()) - starSize, " MB"));
      requireRewritten(session);
      QueryTimes startable = QueryTimes.of(session, texts(SsbQuery::sql), rounds);

      session.execute("SET answer_from_views = off");
      QueryTimes star = QueryTimes.of(session, texts(SsbQuery::sql), rounds);
      startable.requireAnswersOf(star, "The Startable and the star");
      QueryTimes unordered = unordered(session);
      unordered.requireAnswersOf(star, "The unordered table and the star");

      new StarChanges(session)
          .rates()
          .forEach((what, rate) -> figures.put(what, number(rate, " rows a second")));
      requireMaintained(session);
      return new Results(star, unordered, startable, figures);
    }
  }

  private QueryTimes unordered(Session session) throws SQLException {
    session.execute(UNORDERED);
    session.execute("CHECKPOINT");
    QueryTimes times = QueryTimes.of(session, texts(query -> query.sqlOn("unordered")), rounds);
    session.execute("DROP TABLE unordered");
    return times;
  }

  private static String advice(Session session) {
    return session.execute("ADVISE STARTABLE FROM lineorder").rows().stream()
        .map(row -> String.valueOf(row.get("column_name")))
        .collect(joining(", "));
  }

  private static void requireRewritten(Session session) {
    for (SsbQuery query : SsbQuery.ALL) {
      String plan = session.execute("EXPLAIN " + query.sql()).rows().toString();
      if (!plan.contains("public.wide")) {
        throw new IllegalStateException(query + " does not read the Startable: " + plan);
      }
    }
  }

  private static void requireMaintained(Session session) throws SQLException {
    QueryTimes wide = QueryTimes.of(session, texts(query -> query.sqlOn("wide")), 0);
    wide.requireAnswersOf(
        QueryTimes.of(session, texts(SsbQuery::sql), 0),
        "After changes, the Startable and the star");
  }

  private static double megabytes(Session session, Path folder) throws IOException {
    session.execute("CHECKPOINT");
    try (Stream<Path> files = Files.list(folder.resolve("chunks"))) {
      return files.mapToLong(file -> file.toFile().length()).sum() / 1e6;
    }
  }

  private static String number(double value, String unit) {
    return String.format(Locale.ROOT, value < 100 ? "%,.1f" : "%,.0f", value) + unit;
  }
}
