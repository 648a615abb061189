package io.serai.benchmarks.tpch;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.source.SourceType;
import io.serai.core.table.Edit;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A source whose TPC-H tables start empty, and whose transactions the benchmark makes itself. */
public final class TpchSource implements SourceType {
  private static volatile @Nullable SourceContext started;

  /** Makes the source {@code tpch}, and gives its way into the warehouse. */
  public static SourceContext attach(Warehouse warehouse) {
    warehouse.execute("CREATE SOURCE tpch TYPE tpch");
    warehouse.execute("SYNC");
    return started();
  }

  /** The way into the warehouse of the source that was started last. */
  static SourceContext started() {
    return Objects.requireNonNull(started);
  }

  /** Makes a view of each query, from {@code q1} on. */
  public static void createViews(Warehouse warehouse) {
    try (Session session = warehouse.session()) {
      session.execute("SET search_path = public, tpch");
      for (Query query : Query.all()) {
        session.execute("CREATE MATERIALIZED VIEW " + query + " AS " + query.sql());
        session.execute("SELECT count(*) FROM " + query);
      }
    }
  }

  /** Commits each step as a transaction of the source that was started last, and waits for all. */
  static void commit(List<List<Edit>> steps) {
    CompletableFuture<Void> visible = CompletableFuture.completedFuture(null);
    for (int i = 0; i < steps.size(); i++) {
      try (SourceTransaction transaction = started().begin()) {
        steps.get(i).forEach(transaction::add);
        visible = transaction.commit(Integer.toString(i), Instant.now());
      }
    }
    visible.join();
  }

  @Override
  public String name() {
    return "tpch";
  }

  @Override
  public Set<String> alterableOptions() {
    return Set.of();
  }

  @Override
  public String redact(String option, String value) {
    return value;
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new EmptyTables();
  }

  private static final class EmptyTables implements Connector {
    private final Instant since = Instant.now();
    private volatile CompletableFuture<Void> loaded = new CompletableFuture<>();

    @Override
    public List<SourceTable> attach(Consumer<Problem> notices) {
      return Table.describeAll();
    }

    @Override
    public void verify(String position) {}

    @Override
    public void start(SourceContext context) {
      started = context;
      if (context.position() != null) {
        loaded.complete(null);
        return;
      }
      try (SourceTransaction load = context.begin()) {
        for (SourceContext.Mirror table : context.tables()) {
          load.add(new Edit.BeginReload(table.id()));
          load.add(new Edit.EndReload(table.id()));
        }
        loaded = load.commit("empty", Instant.now());
      }
    }

    @Override
    public void pause() {
      stop();
    }

    @Override
    public void stop() {
      started = null;
    }

    @Override
    public void detach() {}

    @Override
    public CompletableFuture<Void> sync() {
      return loaded;
    }

    @Override
    public CompletableFuture<Void> reload(long tableId) {
      return CompletableFuture.failedFuture(SeraiException.unsupported("reloading the stream"));
    }

    @Override
    public SourceHealth health() {
      return new SourceHealth(SourceHealth.State.RUNNING, since, null, null);
    }
  }
}
