package io.serai.routes.postgres;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceHealth.State;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.routes.feed.Health;
import io.serai.routes.feed.SourceRoute;
import io.serai.sql.syntax.Quoting;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The life of one PostgreSQL source: attached, fed or paused, detached. */
final class PostgresConnector implements Connector {
  private final Options options;
  private final Path folder;
  private final Requests requests = new Requests();
  private final Health health = new Health();
  private final Watch watch;
  private final PostgresTables remote;
  private volatile @Nullable Capture capture;
  private volatile @Nullable Monitor monitor;
  private volatile @Nullable Problem leftover;
  private @Nullable SourceRoute route;

  /** Work that needs a session. */
  private interface Task {
    void run(Sessions sessions, Session session) throws SQLException;
  }

  PostgresConnector(Options options, Path folder) {
    this.folder = folder;
    this.options = options;
    this.watch = new Watch(options);
    this.remote = new PostgresTables(options, watch, this::paused);
  }

  @Override
  public Optional<String> preparedIdentity() {
    try (Session session = new Sessions(options).open()) {
      return new Installation(options, session)
          .findPrepared()
          .map(name -> name.substring(Options.PREFIX.length()));
    } catch (SQLException e) {
      throw Failures.explain(options, e);
    }
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    List<Problem> remarks = new ArrayList<>();
    withSession(
        (sessions, session) -> {
          Prerequisites prerequisites = new Prerequisites(options, session);
          prerequisites.checkServer();
          prerequisites.checkRoom(remarks::add);
          sessions.openReplication().close();
          new Installation(options, session).checkTables();
        });
    List<SourceTable> tables = new ArrayList<>();
    try {
      withSession((sessions, session) -> install(session, tables, remarks));
    } catch (SeraiException failure) {
      try {
        detach();
      } catch (SeraiException second) {
        failure.addSuppressed(second);
      }
      throw failure;
    }
    if (!options.isCopied()) {
      remarks.add(Identities.cost(options));
    }
    remarks.forEach(notices);
    return tables;
  }

  @Override
  public void verify(String position) {
    withSession(
        (sessions, session) -> {
          Position.parse(position).checkOrigin(options, session);
          new Prerequisites(options, session).checkOldRows();
          sessions.openReplication().close();
        });
  }

  @Override
  public void start(SourceContext context) {
    health.enter(State.STARTING, null);
    KnownTables known = new KnownTables(options, context);
    Progress progress = new Progress(health, this::sync);
    watch.start(known);
    Capture started =
        new Capture(options, context, requests, health, watch, progress, guard()::wantMarker);
    route = new SourceRoute(folder, "postgres", options.installed(), started);
    capture = started;
    remote.start(known, progress, route.branch("queries", Answer::fetch));
  }

  @Override
  public void pause() {
    stopFeeding(paused());
    guard();
  }

  @Override
  public void stop() {
    String cause = "was stopped or altered meanwhile";
    // The next connector can answer the same query.
    remote.stop(options.error(SqlState.SERIALIZATION_FAILURE, cause).hint("Try again."));
    stopFeeding(options.error(SqlState.ADMIN_SHUTDOWN, cause));
    Monitor guarding = monitor;
    monitor = null;
    if (guarding != null) {
      guarding.close();
    }
  }

  @Override
  public void detach() {
    withSession(
        (sessions, session) -> {
          Delegation delegation = new Delegation(options, session);
          if (delegation.isClaimedByAnother()) {
            return;
          }
          new Slot(session, Slot.temporary(options)).drop();
          new Slot(session, options.installed()).drop();
          new Installation(options, session).remove();
          leftover = delegation.exists() ? delegation.leftover() : null;
        });
  }

  @Override
  public Optional<List<StoredObject>> space() {
    try (Session session = new Sessions(options).open()) {
      return Optional.of(session.space(new Installation(options, session).followedSchema()));
    } catch (SQLException e) {
      throw Failures.explain(options, e);
    }
  }

  @Override
  public Optional<Problem> leftover() {
    return Optional.ofNullable(leftover);
  }

  @Override
  public CompletableFuture<Void> sync() {
    return request(OptionalLong.empty());
  }

  @Override
  public CompletableFuture<Void> reload(long tableId) {
    return request(OptionalLong.of(tableId));
  }

  @Override
  public Optional<RemoteTables> remote() {
    return Optional.of(remote);
  }

  @Override
  public SourceHealth health() {
    return health.get();
  }

  /** The slot is made later, with the first snapshot, since that waits for running transactions. */
  private void install(Session session, List<SourceTable> tables, List<Problem> remarks)
      throws SQLException {
    Installation installation = new Installation(options, session);
    String schema = installation.install(List.of());
    List<TableShape> shapes = installation.describe();
    options.choice().checkExcluded(schema, TableShape.columnsByName(shapes));
    Exclusions exclusions =
        new Exclusions(options.choice(), new Mirrors(List.of(), Map.of(), Set.of()));
    for (TableShape shape : shapes) {
      SourceTable table = shape.toTable(exclusions.memoOf(shape));
      tables.add(table);
      Problem unreadable = table.unreadable();
      if (unreadable != null) {
        remarks.add(
            new Problem(SqlState.WARNING, unreadable.message(), null, unreadable.hint(), 0));
        continue;
      }
      try {
        installation.capture(shape, table.key());
      } catch (SQLException e) {
        if (!Failures.isLockWait(e)) {
          throw e;
        }
        remarks.add(
            Problem.notice(
                "table \"" + table.name() + "\" is locked: the first load waits until it is free"));
      }
    }
  }

  private CompletableFuture<Void> request(OptionalLong table) {
    CompletableFuture<Void> done = requests.add(table);
    Capture feeding = capture;
    Monitor guarding = monitor;
    if (feeding == null || guarding == null) {
      done.completeExceptionally(paused());
    } else {
      feeding.retryNow();
      guarding.wantMarker();
    }
    return done;
  }

  private Monitor guard() {
    Monitor guarding = monitor;
    if (guarding == null) {
      guarding = new Monitor(options, requests, health, this::reconnect);
      monitor = guarding;
      guarding.start();
    }
    return guarding;
  }

  private void reconnect() {
    Capture feeding = capture;
    if (feeding != null) {
      feeding.reconnect();
    }
  }

  private void stopFeeding(SeraiException reason) {
    capture = null;
    remote.stop(reason);
    watch.stop();
    if (route != null) {
      route.close();
      route = null;
    }
    health.enter(State.PAUSED, null);
    requests.failAll(reason);
  }

  private SeraiException paused() {
    return options
        .error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "is paused")
        .hint("Run ALTER SOURCE " + Quoting.name(options.source()) + " RESUME.");
  }

  private void withSession(Task task) {
    Sessions sessions = new Sessions(options);
    try (Session session = sessions.open()) {
      task.run(sessions, session);
    } catch (SQLException e) {
      throw Failures.explain(options, e);
    }
  }
}
