package io.serai.routes.jdbc;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.routes.database.Identifiers;
import io.serai.routes.database.Shelter;
import io.serai.routes.database.Space;
import io.serai.routes.database.Vendor;
import io.serai.routes.feed.Attempt;
import io.serai.routes.feed.Feed;
import io.serai.routes.feed.Json;
import io.serai.routes.feed.Request;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.impl.DefaultCamelContext;
import org.jspecify.annotations.Nullable;

/** Polls a database: at an interval, and at once when a statement waits. */
final class JdbcFeed implements Feed {
  private final JdbcOptions options;
  private volatile @Nullable Session running;

  /** What is asked of the tables as they are now. */
  private interface Inspection<T> {
    T of(Session session, List<Shape> shapes) throws SQLException;
  }

  JdbcFeed(JdbcOptions options) {
    this.options = options;
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    List<Problem> remarks = new ArrayList<>();
    List<SourceTable> tables =
        inspect(Set.of(), (session, shapes) -> check(session, shapes, remarks));
    remarks.forEach(notices);
    return tables;
  }

  @Override
  public void verify(String position) {
    Position before = Json.read(position, Position.class);
    inspect(
        before.identities(),
        (session, shapes) -> {
          if (!before.fits(session.vendor, shapes)) {
            throw options
                .database()
                .error(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "would reach another database, which lacks its tables")
                .hint("Correct the options, or make another source for that database.");
          }
          return shapes;
        });
  }

  @Override
  public void run(Attempt attempt) throws SQLException, InterruptedException {
    Connection connection = Session.connect(options);
    try (Shelter shelter = new Shelter()) {
      try {
        Session session = shelter.call(() -> new Session(connection, options, attempt.camel()));
        running = session;
        try (Courtesy courtesy = shelter.call(() -> new Courtesy(session))) {
          poll(attempt, shelter, new Poller(session, attempt, courtesy));
        }
      } finally {
        abort();
        shelter.finishWith(connection);
      }
    }
  }

  @Override
  public Optional<List<StoredObject>> space() {
    try (Connection connection = Session.connect(options)) {
      Place place = Place.find(connection, options, Identifiers.of(connection));
      return Optional.of(Space.of(connection, Strings.nullToEmpty(place.name())));
    } catch (SQLException failure) {
      throw explain(failure);
    }
  }

  @Override
  public void abort() {
    Session session = running;
    if (session != null) {
      session.abort(options.database().error(SqlState.ADMIN_SHUTDOWN, "was stopped"));
    }
  }

  @Override
  public SeraiException explain(Throwable failure) {
    return options.database().explain(failure);
  }

  /** It rests at least as long as a poll took, so that it keeps no database busy all the time. */
  private void poll(Attempt attempt, Shelter shelter, Poller poller)
      throws SQLException, InterruptedException {
    attempt.health().enter(SourceHealth.State.LOADING, null);
    for (Duration rest = Duration.ZERO; ; ) {
      List<Request> requests = attempt.requests(rest);
      long began = System.nanoTime();
      List<Problem> warnings = shelter.call(() -> poller.poll(requests));
      rest = Duration.ofNanos(Math.max(System.nanoTime() - began, options.interval().toNanos()));
      attempt.settle();
      attempt.health().enter(SourceHealth.State.RUNNING, Iterables.getFirst(warnings, null));
      attempt.answer(requests);
    }
  }

  private List<SourceTable> check(Session session, List<Shape> shapes, List<Problem> remarks)
      throws SQLException {
    Map<String, List<String>> columns = new HashMap<>();
    for (Shape shape : shapes) {
      if (shape.mirrored()) {
        List<String> names =
            shape.fields().stream()
                .flatMap(it -> Stream.of(it.name(), it.name().toLowerCase(Locale.ROOT)))
                .toList();
        columns.put(shape.name(), names);
        columns.put(shape.shown(), names);
      }
    }
    String schema = session.identifiers.shown(Strings.nullToEmpty(session.place.name()));
    options.choice().checkTables(schema, columns.keySet());
    options.choice().checkExcluded(schema, columns);
    List<Pairing> pairings =
        new Matching(List.of(), shapes, new Evidence(session, (table, sink) -> {})).pairings();
    Followers followers = new Followers(session, shapes, pairings);
    if (!followers.faults().isEmpty()) {
      throw followers.faults().get(0);
    }
    remarks.addAll(followers.warnings());
    for (Pairing pairing : pairings) {
      Problem denied = pairing.table().unreadable();
      if (denied != null) {
        remarks.add(
            new Problem(SqlState.WARNING, denied.message(), denied.detail(), denied.hint(), 0));
      }
    }
    if (!session.readsOneMoment()) {
      remarks.add(
          SqlState.WARNING
              .error(
                  "this database is read without a snapshot, so part of a transaction may show until the next poll")
              .hint(
                  session.vendor == Vendor.SQL_SERVER
                      ? "At the source, run: ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON;"
                      : "Set isolation = 'serializable' if writers can bear its locks.")
              .problem());
    }
    return Lists.transform(pairings, Pairing::table);
  }

  private <T> T inspect(Set<String> followed, Inspection<T> inspection) {
    try (Shelter shelter = new Shelter()) {
      return shelter.call(
          () -> {
            try (Connection connection = Session.connect(options)) {
              Session session = new Session(connection, options, new DefaultCamelContext());
              Catalog catalog = new Catalog(session);
              return inspection.of(
                  session, Poller.persist(session, catalog, () -> catalog.read(followed)));
            }
          });
    } catch (SQLException failure) {
      throw explain(failure);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw SqlState.QUERY_CANCELED.error("canceling statement due to user request");
    }
  }
}
