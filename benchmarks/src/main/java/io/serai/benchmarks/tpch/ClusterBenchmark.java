package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import io.serai.acceptance.Cluster;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** TPC-H views over a PostgreSQL source, on three members beside a single node. */
public final class ClusterBenchmark implements Benchmark {
  private static final int MEMBERS = 3;
  private static final List<String> JVM =
      List.of("-Xmx3g", "-XX:+UseG1GC", "-XX:-DontCompileHugeMethods");
  private static final String SINGLE = "one node";
  private static final String ALL = "three members";
  private static final String RATIO = "over one node";

  private final TpchBenchmark tpch;

  @Option(names = "--cluster-scale", description = "cluster: the scale factor.")
  double scale = 0.1;

  /** Takes its queries and its folder from the other. */
  public ClusterBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable(
            "%d TPC-H views at scale %s in a cluster".formatted(tpch.queries.size(), scale),
            "figure");
    try (Scratch scratch = Scratch.create();
        TpchDatabase database = new TpchDatabase(tpch.folder(scratch), scale)) {
      ServerViews views = new ServerViews(database, tpch.queries);
      Map<String, List<Double>> alone;
      try (SeraiProcess single = SeraiProcess.start(JVM, Map.of())) {
        alone = views.measure(single, List.of(single));
        single.execute("DROP SOURCE tpch CASCADE");
      }
      try (Cluster cluster = Cluster.start(MEMBERS, JVM)) {
        views
            .measure(cluster.leader(), cluster.members())
            .forEach(
                (figure, each) ->
                    put(table, figure, requireNonNull(alone.get(figure)).get(0), each));
        failOver(table, "kill -9", cluster, views, SeraiProcess::kill, SeraiProcess::start);
        failOver(table, "freeze", cluster, views, SeraiProcess::freeze, SeraiProcess::thaw);
        cluster.leader().execute("DROP SOURCE tpch CASCADE");
      }
    }
    return table;
  }

  /** The leader's figure comes first. One that is not a member's has no others. */
  private static void put(MarkdownTable table, String figure, double alone, List<Double> each) {
    double all = each.stream().mapToDouble(Double::doubleValue).sum();
    table.put(figure, SINGLE, alone, 1);
    table.put(figure, ALL, all, 1);
    table.putRatio(figure, RATIO, all / alone);
    if (each.size() > 1) {
      table.put(figure, "the leader's part, %", 100 * each.get(0) / all, 1);
      table.put(figure, "the largest part, %", 100 * Collections.max(each) / all, 1);
    }
  }

  private static void failOver(
      MarkdownTable table,
      String how,
      Cluster cluster,
      ServerViews views,
      Consumer<SeraiProcess> stop,
      Consumer<SeraiProcess> resume)
      throws SQLException {
    SeraiProcess leader = cluster.leader();
    SeraiProcess survivor = cluster.allBut(leader).get(0);
    long start = System.nanoTime();
    stop.accept(leader);
    cluster.awaitLeader(cluster.allBut(leader));
    survivor.execute("CREATE TABLE written (n int)", "DROP TABLE written");
    table.put("seconds from the leader's " + how + " to a write", ALL, secondsSince(start), 1);
    views.catchUp(survivor);
    table.put("seconds from the leader's " + how + " to all views", ALL, secondsSince(start), 1);
    views.check(survivor);
    resume.accept(leader);
    views.awaitSpread(cluster.leader());
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
