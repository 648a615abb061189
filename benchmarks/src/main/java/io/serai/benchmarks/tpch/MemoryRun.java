package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.tpch.StepFiles.Piece;
import io.serai.benchmarks.tpch.StepFiles.Series;
import io.serai.core.column.Batch;
import io.serai.core.column.Hashes;
import io.serai.core.error.Problem;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.maintenance.state.StateStore;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Three views under a stream, and then large queries, through a whole warehouse. */
record MemoryRun(StepFiles input) implements Job<List<MemoryRun.Phase>> {
  private static final List<Query> VIEWS = List.of(new Query(3), new Query(10), new Query(18));

  private static final List<Map.Entry<String, String>> QUERIES =
      List.of(
          Map.entry(
              "sort",
              "SELECT l_extendedprice, l_orderkey, l_linenumber, l_comment FROM lineitem"
                  + " ORDER BY 1, 2, 3"),
          Map.entry(
              "join",
              "SELECT o_custkey, l_partkey FROM orders JOIN lineitem"
                  + " ON o_orderkey = l_orderkey AND o_comment < l_comment"),
          Map.entry(
              "aggregate",
              "SELECT l_partkey, l_suppkey, count(*), sum(l_extendedprice), max(l_shipdate)"
                  + " FROM lineitem GROUP BY 1, 2"),
          Map.entry("DISTINCT", "SELECT DISTINCT o_comment FROM orders"),
          Map.entry(
              "window",
              "SELECT o_orderkey, sum(o_totalprice) OVER (PARTITION BY o_custkey"
                  + " ORDER BY o_orderdate) FROM orders"),
          Map.entry(
              "top-N",
              "SELECT DISTINCT ON (l_orderkey) l_orderkey, l_linenumber FROM lineitem"
                  + " ORDER BY l_orderkey, l_extendedprice, l_linenumber"),
          Map.entry(
              "recursion",
              "WITH RECURSIVE up (k) AS (SELECT o_orderkey FROM orders"
                  + " UNION SELECT k / 2 FROM up) SELECT k FROM up"));

  /**
   * @param answer the number of rows that came out, and a hash of them
   */
  record Phase(String name, double seconds, long spilledBytes, String answer)
      implements Serializable {}

  @Override
  public List<Phase> run() throws IOException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder());
        Session session = warehouse.session()) {
      return new Run(session, TpchSource.attach(warehouse)).phases();
    }
  }

  private final class Run {
    private final Session session;
    private final SourceContext source;
    private final List<Phase> phases = new ArrayList<>();
    private CompletableFuture<Void> visible = CompletableFuture.completedFuture(null);
    private int commits;

    Run(Session session, SourceContext source) {
      this.session = session;
      this.source = source;
    }

    List<Phase> phases() {
      session.execute("SET search_path = public, tpch; SET read_wait_timeout = '1d'");
      VIEWS.forEach(
          view -> session.execute("CREATE MATERIALIZED VIEW " + view + " AS " + view.sql()));
      change("views: inserts", () -> commitEachStep(Series.ALL, 1));
      change("views: deletes", () -> commitEachStep(Series.DELETED, -1));
      change("views: one transaction", () -> commitAsOne(Series.DELETED));
      QUERIES.forEach(query -> measure(query.getKey(), () -> answer(query.getValue())));
      return phases;
    }

    private void change(String name, Runnable commit) {
      measure(
          name,
          () -> {
            commit.run();
            visible.join();
            return VIEWS.stream().map(view -> answer("TABLE " + view)).toList().toString();
          });
    }

    private void measure(String name, Supplier<String> work) {
      long spilled = StateStore.shared().spilledBytes();
      long start = System.nanoTime();
      String answer = work.get();
      double seconds = (System.nanoTime() - start) / 1e9;
      phases.add(new Phase(name, seconds, StateStore.shared().spilledBytes() - spilled, answer));
      System.err.printf("  %s: %.3f s%n", name, seconds);
    }

    private void commitEachStep(Series series, long weight) {
      input.forEachStep(
          series,
          step -> {
            try (SourceTransaction transaction = source.begin()) {
              add(step, weight, transaction);
              commit(transaction);
            }
          });
    }

    private void commitAsOne(Series series) {
      try (SourceTransaction transaction = source.begin()) {
        input.forEachStep(series, step -> add(step, 1, transaction));
        commit(transaction);
      }
    }

    private void commit(SourceTransaction transaction) {
      visible = transaction.commit(Integer.toString(commits++), Instant.now());
    }

    private void add(List<Piece> step, long weight, SourceTransaction transaction) {
      for (SourceContext.Mirror mirror : source.tables()) {
        step.stream()
            .filter(piece -> piece.table().name().equals(mirror.table().localId()))
            .forEach(piece -> transaction.add(new Edit.Rows(mirror.id(), piece.toBatch(weight))));
      }
    }

    private String answer(String sql) {
      Digest digest = new Digest(sql.endsWith("ORDER BY 1, 2, 3"));
      session.executeAll(session.parse(sql), digest);
      return digest.rows + " rows, " + Long.toHexString(digest.hash);
    }
  }

  private static final class Digest implements ResultSink {
    private final boolean isOrdered;
    private long rows;
    private long hash;

    Digest(boolean isOrdered) {
      this.isOrdered = isOrdered;
    }

    @Override
    public void columns(List<ResultColumn> columns) {}

    @Override
    public void rows(Batch batch) {
      for (int row = 0; row < batch.size(); row++) {
        long own = Hashes.ofRow(batch.columns(), row) * batch.weight(row);
        hash = isOrdered ? Hashes.combine(hash, own) : hash + own;
        rows += batch.weight(row);
      }
    }

    @Override
    public void notice(Problem notice) {}
  }
}
