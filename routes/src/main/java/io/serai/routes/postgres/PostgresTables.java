package io.serai.routes.postgres;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.remote.RemoteTables;
import io.serai.core.remote.TableProfile;
import io.serai.core.table.Selection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of a PostgreSQL source, as they can be asked while it runs. */
final class PostgresTables implements RemoteTables {
  private final Options options;
  private final Watch watch;
  private final Supplier<SeraiException> paused;
  private volatile @Nullable Asking asking;

  PostgresTables(Options options, Watch watch, Supplier<SeraiException> paused) {
    this.options = options;
    this.watch = watch;
    this.paused = paused;
  }

  void start(KnownTables known, Progress progress, Consumer<Answer> route) {
    asking = new Asking(options, known, progress, route);
  }

  /** Cuts every snapshot. */
  void stop(SeraiException reason) {
    Asking ended = asking;
    asking = null;
    if (ended != null) {
      ended.stop(reason.problem());
    }
  }

  @Override
  public void watch(Set<Long> tables) {
    watch.name(tables);
  }

  @Override
  public RemoteSnapshot open(Set<Long> tables, boolean exact, Runnable checkCancelled) {
    Asking running = running();
    if (exact && options.isCopied()) {
      throw options.error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "is now copied");
    }
    Runnable release = watch.hold(exact ? Set.copyOf(tables) : Set.of());
    try {
      TableSnapshot snapshot = running.open(tables, exact, new Patience(checkCancelled));
      snapshot.onClose(release);
      return snapshot;
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  @Override
  public Map<Long, TableProfile> profile() {
    Asking running = running();
    List<Mirror> mirrors = running.known().all();
    Map<Long, TableProfile> profiles = new HashMap<>();
    try {
      Session.Work survey = session -> profiles.putAll(new Profiles(session, mirrors).read());
      running.pool().give(running.pool().take(new Patience(() -> {}), survey), true);
    } catch (SQLException e) {
      running.known().throwIfStopped();
      throw Failures.explain(options, e);
    }
    return profiles;
  }

  @Override
  public String statement(long table, Selection selection) {
    Asking running = running();
    Mirror mirror = requireNonNull(running.known().readable(Set.of(table)).get(table));
    Map<Integer, Query.Field> fields = new HashMap<>();
    mirror.table().columns().forEach(it -> fields.put(it.localId(), mirror.field(it, it.name())));
    String name = Session.identifier(mirror.table().name());
    AtomicInteger parameters = new AtomicInteger();
    return new Query(new Query.Target(name, Set.of(), fields, true), selection)
        .sql(value -> "$" + parameters.incrementAndGet());
  }

  private Asking running() {
    Asking running = asking;
    if (running == null) {
      throw paused.get();
    }
    return running;
  }
}
