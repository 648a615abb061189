package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.serai.acceptance.TpchQueries;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.tpch.StepFiles.Piece;
import io.serai.benchmarks.tpch.StepFiles.Series;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.maintenance.state.StateStore;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One part of the work on a whole warehouse, in a JVM whose heap may be too small for it.
 *
 * @param folder where the first part leaves the warehouse for the second
 */
record MemoryRun(Part part, StepFiles input, String folder) implements Job<MemoryRun.Phase[]> {
  static final List<Query> VIEWS = List.of(new Query(3), new Query(10), new Query(18));
  static final String INSERTS = "views: inserts";
  static final String DELETES = "views: deletes";
  static final String ONE_TRANSACTION = "views: one transaction";
  static final String RESTART = "views: filled after a restart";

  enum Part {
    /** Three views under a stream that loads all tables. */
    VIEWS,
    /** Large queries and those of TPC-H, beside the views. */
    QUERIES
  }

  record Phase(String name, double seconds, long spilledBytes, Contents answer)
      implements Serializable {
    /** Throws unless its answer is that of its name. */
    void require(Map<String, Contents> answers) {
      String wrong = answer.difference(requireNonNull(answers.get(name)));
      if (!wrong.isEmpty()) {
        throw new IllegalStateException("Serai and DuckDB differ for " + name + ". " + wrong);
      }
    }
  }

  @Override
  public Phase[] run() throws IOException {
    Path data = Path.of(folder);
    if (part == Part.VIEWS && Files.exists(data)) {
      MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    try (Warehouse warehouse = Warehouse.open(data);
        Session session = warehouse.session()) {
      session.execute("SET search_path = public, tpch; SET read_wait_timeout = '1d'");
      Run run = new Run(session);
      if (part == Part.VIEWS) {
        run.maintainViews(new Changes(TpchSource.attach(warehouse)));
      } else {
        run.query();
      }
      return run.phases.toArray(Phase[]::new);
    }
  }

  private static final class Run {
    private final Session session;
    private final List<Phase> phases = new ArrayList<>();

    Run(Session session) {
      this.session = session;
    }

    void maintainViews(Changes changes) {
      VIEWS.forEach(
          view -> session.execute("CREATE MATERIALIZED VIEW " + view + " AS " + view.sql()));
      change(INSERTS, () -> changes.commitEachStep(1, Series.OTHERS, Series.ALL));
      change(DELETES, () -> changes.commitEachStep(-1, Series.DELETED));
      change(ONE_TRANSACTION, () -> changes.commitAsOne(Series.DELETED));
      // The source would start again from empty tables.
      session.execute("ALTER SOURCE tpch PAUSE");
    }

    void query() {
      measure(RESTART, this::views);
      for (LargeQuery query : LargeQuery.values()) {
        measure(query.title, () -> Contents.of(List.of(row(query.sql, query.digest()))));
      }
      for (Query query : Query.all()) {
        String sql = TpchQueries.text(query.number());
        measure(
            query.toString(),
            () -> Contents.of(session.execute(sql).rows().stream().map(Row::values).toList()));
      }
    }

    private void change(String name, Runnable commit) {
      measure(
          name,
          () -> {
            commit.run();
            return views();
          });
    }

    private void measure(String name, Supplier<Contents> work) {
      long before = StateStore.shared().spilledBytes();
      long start = System.nanoTime();
      Contents answer = work.get();
      double seconds = (System.nanoTime() - start) / 1e9;
      long spilled = StateStore.shared().spilledBytes() - before;
      phases.add(new Phase(name, seconds, spilled, answer));
      System.err.printf("  %s: %.3f s, %d MB spilled%n", name, seconds, spilled >> 20);
    }

    private Contents views() {
      return Contents.of(VIEWS.stream().map(it -> row("TABLE " + it, new Digest(false))).toList());
    }

    private List<@Nullable Object> row(String sql, Digest digest) {
      session.executeAll(session.parse(sql), digest);
      return List.of(digest.toString());
    }
  }

  /** Each method returns once its changes are visible. */
  private final class Changes {
    private final SourceContext source;
    private int commits;

    Changes(SourceContext source) {
      this.source = source;
    }

    void commitEachStep(long weight, Series... series) {
      CompletableFuture<Void> visible = CompletableFuture.completedFuture(null);
      for (Series each : series) {
        for (List<Piece> step : input.steps(each)) {
          visible = commit(List.of(step), weight);
        }
      }
      visible.join();
    }

    void commitAsOne(Series series) {
      commit(input.steps(series), 1).join();
    }

    private CompletableFuture<Void> commit(Iterable<List<Piece>> steps, long weight) {
      try (SourceTransaction transaction = source.begin()) {
        steps.forEach(step -> add(step, weight, transaction));
        return transaction.commit(Integer.toString(commits++), Instant.now());
      }
    }

    private void add(List<Piece> step, long weight, SourceTransaction transaction) {
      for (SourceContext.Mirror mirror : source.tables()) {
        step.stream()
            .filter(piece -> piece.table().name().equals(mirror.table().localId()))
            .forEach(piece -> transaction.add(new Edit.Rows(mirror.id(), piece.toBatch(weight))));
      }
    }
  }
}
