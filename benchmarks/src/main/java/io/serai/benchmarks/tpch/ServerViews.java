package io.serai.benchmarks.tpch;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Preconditions;
import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.QueryTimes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What TPC-H views cost the processes of a server, while line items change at their source. */
record ServerViews(TpchDatabase database, List<Query> queries) {
  private static final int LARGE = 1000;
  private static final int SMALL = 2;
  private static final int BACKLOG_TRANSACTIONS = 300;
  private static final int SINGLE_TRANSACTIONS = 100;
  private static final int SMALL_PER_SECOND = 200;
  private static final int SMALL_TRANSACTIONS = 1000;
  private static final int WARM_UPS = 2;
  private static final Duration REST = Duration.ofSeconds(3);

  /** Something to charge the processes for. It gives the number of changes that it made. */
  private interface Work {
    long run() throws SQLException;
  }

  /** By figure, each process's part of it, with the leader's first. */
  Map<String, List<Double>> measure(SeraiProcess leader, List<SeraiProcess> members)
      throws SQLException {
    List<SeraiProcess> all =
        members.stream().sorted(Comparator.comparing(it -> !it.equals(leader))).toList();
    Map<String, List<Double>> figures = new LinkedHashMap<>();
    try (Connection serai = leader.connect()) {
      leader.execute(database.source("copy", List.of(Table.values())), "SYNC");
      for (Query query : queries) {
        leader.execute(
            "SET search_path = public, tpch; CREATE MATERIALIZED VIEW %s AS %s"
                .formatted(query, query.sql()));
      }
      catchUp(leader);
      awaitSpread(leader);
      figures.put("state, MB", stateBytes(leader).stream().map(it -> it / 1e6).toList());
      for (int round = 0; round <= WARM_UPS; round++) {
        // Each gap starts at the first row, and must not reach the last.
        try (Gap gap = new Gap(database, new Query(1), LARGE / 2)) {
          sync(serai);
          figures.put("CPU µs a change, in a backlog", micros(all, () -> backlog(gap, leader)));
          figures.put(
              "CPU µs a change, 1,000 to a commit", micros(all, () -> oneByOne(gap, serai)));
          figures.put("CPU µs a change, 2 to a commit", micros(all, () -> trickle(gap, serai)));
          figures.put("ms from a source's commit to SYNC", List.of(medianLag(gap, serai)));
          Preconditions.checkState(
              database.number("SELECT count(*) FROM aside.lineitem") == LARGE / 2,
              "the scale is too small");
        }
      }
      sync(serai);
      figures.put("CPU ms a second, idle", micros(all, ServerViews::rest));
      check(leader);
    }
    return figures;
  }

  /** Returns once every view can be read with all that the source has committed. */
  void catchUp(SeraiProcess server) {
    server.execute("SYNC");
    server.execute(
        queries.stream().map(query -> "SELECT FROM " + query + " LIMIT 1").collect(joining(";")));
  }

  /**
   * Returns once no view is being built anew: every member has state, and it has stopped moving.
   */
  void awaitSpread(SeraiProcess server) {
    List<Long> before = List.of();
    for (List<Long> now = stateBytes(server);
        now.contains(0L) || !now.equals(before);
        now = stateBytes(server)) {
      before = now;
      rest();
    }
  }

  void check(SeraiProcess server) throws SQLException {
    catchUp(server);
    try (Connection serai = server.connect()) {
      for (Query query : queries) {
        Contents expected = Contents.of(QueryTimes.rows(database.connection(), query.sql()));
        String wrong = Contents.of(QueryTimes.rows(serai, "TABLE " + query)).difference(expected);
        if (!wrong.isEmpty()) {
          throw new IllegalStateException(query + " has the wrong rows. " + wrong);
        }
      }
    }
  }

  private long backlog(Gap gap, SeraiProcess server) throws SQLException {
    server.execute("ALTER SOURCE tpch PAUSE");
    for (int i = 0; i < BACKLOG_TRANSACTIONS; i++) {
      commit(gap, LARGE);
    }
    server.execute("ALTER SOURCE tpch RESUME", "SYNC");
    return (long) BACKLOG_TRANSACTIONS * LARGE;
  }

  private long oneByOne(Gap gap, Connection serai) throws SQLException {
    for (int i = 0; i < SINGLE_TRANSACTIONS; i++) {
      commit(gap, LARGE);
      sync(serai);
    }
    return (long) SINGLE_TRANSACTIONS * LARGE;
  }

  private long trickle(Gap gap, Connection serai) throws SQLException {
    RateLimiter pace = RateLimiter.create(SMALL_PER_SECOND);
    for (int i = 0; i < SMALL_TRANSACTIONS; i++) {
      pace.acquire();
      commit(gap, SMALL);
    }
    sync(serai);
    return (long) SMALL_TRANSACTIONS * SMALL;
  }

  private double medianLag(Gap gap, Connection serai) throws SQLException {
    double[] millis = new double[SINGLE_TRANSACTIONS];
    for (int i = 0; i < millis.length; i++) {
      commit(gap, SMALL);
      long start = System.nanoTime();
      sync(serai);
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    return Quantiles.median().compute(millis);
  }

  /** Counts each millisecond as a change. */
  private static long rest() {
    Uninterruptibles.sleepUninterruptibly(REST);
    return REST.toMillis();
  }

  private void commit(Gap gap, int changes) throws SQLException {
    gap.beginMove(changes);
    database.execute("COMMIT");
  }

  private static void sync(Connection serai) throws SQLException {
    try (Statement statement = serai.createStatement()) {
      statement.execute("SYNC");
    }
  }

  private static List<Double> micros(List<SeraiProcess> processes, Work work) throws SQLException {
    List<Duration> before = processes.stream().map(ServerViews::cpu).toList();
    long changes = work.run();
    return IntStream.range(0, processes.size())
        .mapToObj(i -> cpu(processes.get(i)).minus(before.get(i)).toNanos() / 1e3 / changes)
        .toList();
  }

  private static Duration cpu(SeraiProcess server) {
    return server.process().info().totalCpuDuration().orElseThrow();
  }

  /** The leader's first. */
  private static List<Long> stateBytes(SeraiProcess server) {
    return server.query("SHOW MEMBERS").stream()
        .sorted(Comparator.comparing(row -> !row.contains("|leader|")))
        .map(row -> Long.valueOf(row.split("\\|", -1)[4]))
        .toList();
  }
}
