package io.serai.routes.postgres;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of a source from its start to its stop, and sends their queries. */
final class Asking {
  private static final Duration LONGEST_RETRYING = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

  private final Options options;
  private final KnownTables known;
  private final Progress progress;
  private final Consumer<Answer> route;
  private final SessionPool pool;
  private final ExecutorService fetchers;
  private final Map<Long, Described> described = new ConcurrentHashMap<>();

  private record Described(Standing standing, List<TableShape.Attribute> columns) {}

  Asking(Options options, KnownTables known, Progress progress, Consumer<Answer> route) {
    this.options = options;
    this.known = known;
    this.progress = progress;
    this.route = route;
    this.pool = new SessionPool(options, known);
    this.fetchers = Executors.newCachedThreadPool(Threads.named("query-" + options.source()));
  }

  Options options() {
    return options;
  }

  KnownTables known() {
    return known;
  }

  SessionPool pool() {
    return pool;
  }

  /** Tries again for a while if a table is locked, or changes just then. */
  TableSnapshot open(Set<Long> tables, boolean exact, Patience patience) {
    Collection<Mirror> mirrors = known.readable(tables).values();
    Duration pause = FIRST_PAUSE;
    while (true) {
      try {
        return attempt(mirrors, tables, exact, patience);
      } catch (SQLException | SeraiException | RejectedExecutionException e) {
        known.readable(tables);
        SeraiException failure = Failures.explain(options, e);
        boolean passes =
            failure.state() == SqlState.LOCK_NOT_AVAILABLE
                || failure.state() == SqlState.SERIALIZATION_FAILURE;
        if (!passes || patience.hasLasted(LONGEST_RETRYING)) {
          throw failure;
        }
      }
      patience.pause(pause);
      pause = Collections.min(List.of(pause.multipliedBy(4), LONGEST_PAUSE));
    }
  }

  void send(Answer answer) {
    try {
      fetchers.execute(() -> answer.travel(route));
    } catch (RejectedExecutionException stopped) {
      known.throwIfStopped();
      throw stopped;
    }
  }

  /** Null if the table is no longer chosen. A description is slow, so the last one is kept. */
  @Nullable List<TableShape.Attribute> columnsOf(Standing table, Session session)
      throws SQLException {
    Described last = described.get(table.oid());
    if (last == null || !last.standing().equals(table)) {
      List<TableShape> shapes = new Installation(options, session).describe(table.oid());
      if (shapes.isEmpty()) {
        return null;
      }
      last = new Described(table, shapes.get(0).columns());
      described.put(table.oid(), last);
    }
    return last.columns();
  }

  void stop(Problem reason) {
    known.stop(reason);
    pool.close();
    fetchers.shutdown();
  }

  private TableSnapshot attempt(
      Collection<Mirror> mirrors, Set<Long> tables, boolean exact, Patience patience)
      throws SQLException {
    List<Long> oids = mirrors.stream().map(Mirror::oid).toList();
    Map<Long, Standing> before = new HashMap<>();
    if (!progress.isStreaming()) {
      // This tells at once of a source that is down, where a SYNC would bear with it.
      pool.give(pool.take(patience, Moment::of), true);
      if (exact) {
        patience.await(progress.sync(), known::throwIfStopped);
      } else {
        progress.throwIfFailed();
      }
    }
    Session session = pool.take(patience, it -> before.putAll(Standing.of(options, it, oids)));
    TableSnapshot snapshot;
    try {
      if (exact) {
        prepare(session, before, patience);
      }
      snapshot = new TableSnapshot(this, session, patience);
    } catch (SQLException | RuntimeException e) {
      pool.give(session, true);
      throw e;
    }
    try {
      Moment moment = snapshot.begin(mirrors, before);
      if (exact || !snapshot.hasMembersOf(mirrors)) {
        catchUp(snapshot, moment, tables, patience);
      }
      return snapshot;
    } catch (SQLException e) {
      snapshot.close();
      throw snapshot.explain(e);
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  private void prepare(Session session, Map<Long, Standing> tables, Patience patience)
      throws SQLException {
    if (tables.values().stream().anyMatch(table -> !table.keyed().isEmpty())) {
      for (Standing table : tables.values()) {
        new Identities(options, session).logWholeRows(table);
      }
      tables.putAll(Standing.of(options, session, tables.keySet()));
    }
    Standbys.await(options, session, patience);
  }

  private void catchUp(TableSnapshot snapshot, Moment moment, Set<Long> tables, Patience patience) {
    patience.await(
        progress.catchUpWith(moment),
        () -> {
          snapshot.throwIfCut();
          if (!progress.isStreaming()) {
            // What the stream needs in order to go on may be a lock that the snapshot holds.
            throw snapshot.changed("its stream was interrupted");
          }
        });
    if (!snapshot.hasMembersOf(known.readable(tables).values())) {
      throw snapshot.changed("a table has gained or lost a partition or an heir");
    }
  }
}
