package io.serai.routes.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.routes.database.Shelter;
import io.serai.routes.feed.Json;
import io.serai.routes.feed.Outlook;
import io.serai.routes.feed.Request;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Brings the mirrors up to date, a poll at a time. A poll takes the tables' shapes, reads them all
 * in one transaction, and commits only if they still have those shapes.
 */
final class Poller {
  private static final int MOST_TRIES_WHILE_BUSY = 40;
  private static final int MOST_TRIES_AFTER_A_FAULT = 3;
  private static final Duration PAUSE = Duration.ofMillis(25);

  private final Session session;
  private final SourceContext warehouse;
  private final Courtesy courtesy;
  private final Catalog catalog;
  private @Nullable State state;

  /** What the last poll left, with the outcomes by local id. */
  private record State(
      List<Shape> shapes,
      List<Pairing> pairings,
      Followers followers,
      Map<String, TableRead.Outcome> outcomes) {}

  Poller(Session session, SourceContext warehouse, Courtesy courtesy) {
    this.session = session;
    this.warehouse = warehouse;
    this.courtesy = courtesy;
    this.catalog = new Catalog(session);
  }

  /** Tries again after DDL or a lock, and a few times after a fault that DDL may have caused. */
  static <T> T persist(Session session, Catalog catalog, Shelter.Work<T> work) throws SQLException {
    for (int tries = 1, faults = 0; ; tries++) {
      try {
        return work.run();
      } catch (SQLException | SeraiException failure) {
        session.requireNotAborted();
        SeraiException explained = session.options.database().explain(failure);
        if (Outlook.of(explained) == Outlook.UNREACHABLE) {
          throw explained;
        }
        session.end();
        if (explained.state() != SqlState.LOCK_NOT_AVAILABLE) {
          if (catalog.hasChanged()) {
            explained = session.overtaken("a table changed while it was read");
          } else {
            catalog.forget();
          }
        }
        if (Outlook.of(explained) == Outlook.BUSY
            ? tries >= MOST_TRIES_WHILE_BUSY
            : ++faults == MOST_TRIES_AFTER_A_FAULT) {
          throw explained;
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    }
  }

  /**
   * Queues what has changed, and gives what a person should know. Earlier polls must be visible.
   */
  List<Problem> poll(List<Request> requests) throws SQLException {
    session.requireAnswer();
    State next = persist(session, catalog, () -> attempt(requests));
    state = next;
    return next.followers().warnings();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The attempt keeps the last commit.
  private State attempt(List<Request> requests) throws SQLException {
    State last = state;
    List<Mirror> mirrors =
        last == null
            ? warehouse.tables()
            : Lists.transform(last.pairings(), it -> requireNonNull(it.before()));
    Set<String> followed = new HashSet<>();
    if (!session.options.choice().tables().isEmpty()) {
      mirrors.stream()
          .map(it -> Memo.of(it).identity())
          .filter(it -> !it.isEmpty())
          .forEach(followed::add);
    }
    List<Shape> shapes = catalog.read(followed);
    Instant began = Instant.now();
    try (Changes changes = new Changes(warehouse)) {
      State next;
      List<Mirror> dropped = List.of();
      courtesy.begin();
      try {
        session.begin();
        if (last != null && shapes.equals(last.shapes())) {
          next = read(last, requests, changes);
        } else {
          Matching matching = new Matching(mirrors, shapes, new Evidence(session, warehouse::scan));
          dropped = matching.dropped();
          dropped.forEach(it -> drop(it, changes.transaction()));
          next = read(carryOver(last, shapes, matching.pairings()), requests, changes);
        }
        session.end();
      } finally {
        courtesy.end();
      }
      if (!changes.isEmpty()) {
        catalog.confirm(shapes, followed, !dropped.isEmpty());
        changes.transaction().commit(Json.write(Position.of(session.vendor, shapes)), began);
      }
      return next;
    }
  }

  private void drop(Mirror mirror, SourceTransaction transaction) {
    warehouse.rejections(mirror.id(), rejected -> transaction.withdraw(rejected.id()));
    transaction.drop(mirror.table().localId());
  }

  /** A table goes on being followed only if neither it nor its change table has changed shape. */
  private State carryOver(@Nullable State last, List<Shape> shapes, List<Pairing> pairings) {
    Map<String, TableRead.Outcome> outcomes = new HashMap<>();
    Set<Shape> before = last == null ? Set.of() : uncommented(last.shapes());
    Set<Shape> now = uncommented(shapes);
    for (Pairing pairing : pairings) {
      TableRead.Outcome outcome =
          last == null ? null : last.outcomes().get(pairing.table().localId());
      if (outcome != null
          && before.contains(pairing.shape().uncommented())
          && (!(outcome.follower() instanceof ChangeTable changes)
              || now.contains(changes.log().uncommented()))) {
        outcomes.put(pairing.table().localId(), outcome);
      }
    }
    return new State(shapes, pairings, new Followers(session, shapes, pairings), outcomes);
  }

  private static Set<Shape> uncommented(List<Shape> shapes) {
    return shapes.stream().map(Shape::uncommented).collect(Collectors.toSet());
  }

  private State read(State from, List<Request> requests, Changes changes) throws SQLException {
    List<Pairing> pairings = new ArrayList<>();
    Map<String, TableRead.Outcome> outcomes = new HashMap<>();
    for (Pairing pairing : from.pairings()) {
      SourceTable table = pairing.table();
      Mirror before = pairing.before();
      long id =
          before != null && before.table().equals(table)
              ? before.id()
              : changes.transaction().define(table);
      pairings.add(pairing.committedAs(id));
      if (table.unreadable() == null) {
        boolean asked =
            requests.stream().anyMatch(it -> it.kind() != Request.Kind.SYNC && it.table() == id);
        TableRead.Outcome last = from.outcomes().get(table.localId());
        TableRead read = new TableRead(session, warehouse, changes, pairing, id);
        try {
          outcomes.put(
              table.localId(),
              asked || last == null || last.follower() == null || !pairing.isComparable()
                  ? read.whole(from.followers().of(pairing), last, asked)
                  : read.follow(last.follower(), last, !requests.isEmpty()));
        } catch (SQLException failure) {
          throw session
              .options
              .database()
              .explain(failure, " as it read table \"" + table.name() + '"');
        }
      }
    }
    return new State(from.shapes(), pairings, from.followers(), outcomes);
  }
}
