package io.serai.routes.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.source.SourceTable;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A read-only transaction that holds its tables against TRUNCATE and rewrites. */
final class TableSnapshot implements RemoteSnapshot {
  /** A scan may find nothing for long. {@link Courtesy} notices a dead server much sooner. */
  private static final int SILENCE_MILLIS = 600_000;

  private final Asking asking;
  private final Options options;
  private final Session session;
  private final Patience patience;
  private final Courtesy courtesy;
  private final Map<Long, Held> tables = new HashMap<>();
  private @Nullable Moment moment;
  private Runnable onClose = () -> {};
  private boolean sound = true;
  private boolean closed;

  /** A table as the warehouse had it when it was asked for, and as the snapshot has it. */
  private record Held(Mirror mirror, Standing standing, List<TableShape.Attribute> columns) {}

  /** Takes over a session of the pool. */
  TableSnapshot(Asking asking, Session session, Patience patience) throws SQLException {
    this.asking = asking;
    this.options = asking.options();
    this.session = session;
    this.patience = patience;
    this.courtesy = asking.pool().courtesy(session);
  }

  /** Locks the tables by the names that they just had, and only then takes the snapshot. */
  Moment begin(Collection<Mirror> mirrors, Map<Long, Standing> before) throws SQLException {
    String names = before.values().stream().map(Standing::name).collect(joining(", "));
    session.execute(
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "
            + (names.isEmpty() ? "" : "LOCK TABLE " + names + " IN ACCESS SHARE MODE; ")
            + "SAVEPOINT locked");
    Moment taken = Moment.of(session);
    moment = taken;
    if (!Standing.of(options, session, before.keySet()).equals(before)) {
      throw changed("a table was altered");
    }
    for (Mirror mirror : mirrors) {
      Standing standing = before.get(mirror.oid());
      List<TableShape.Attribute> columns =
          standing == null ? null : asking.columnsOf(standing, session);
      if (standing == null || columns == null) {
        throw changed("table \"" + mirror.table().name() + "\" is gone");
      }
      tables.put(mirror.id(), new Held(mirror, standing, columns));
    }
    return taken;
  }

  /** Whether each table has the partitions and heirs that the warehouse knows of. */
  boolean hasMembersOf(Collection<Mirror> mirrors) {
    return mirrors.stream().allMatch(it -> held(it.id()).standing().members().equals(it.members()));
  }

  void onClose(Runnable action) {
    onClose = action;
  }

  @Override
  public boolean includes(long transaction) {
    return requireNonNull(moment).includes(transaction);
  }

  @Override
  public void read(long number, long table, Selection selection, BatchSink sink) {
    Held held = held(table);
    Seek seek = selection.seek();
    if (seek != null && seek.prefixes().isEmpty()) {
      return;
    }
    throwIfCut();
    if (closed || !sound) {
      throw changed("its snapshot has ended");
    }
    try {
      Query query = new Query(target(held, selection), selection);
      Answer answer = new Answer(session, query, number);
      sound = false;
      session.expectAnswersWithin(SILENCE_MILLIS);
      asking.send(answer);
      answer.sendTo(sink, patience);
      conclude(answer, held);
      sound = true;
    } catch (SQLException e) {
      throw explain(e).detail("It was reading table " + held.standing().name() + ".");
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      asking.pool().give(session, courtesy.end() && sound);
      onClose.run();
    }
  }

  /** Throws if the session was ended from outside. */
  void throwIfCut() {
    asking.known().throwIfStopped();
    if (courtesy.gaveWay()) {
      throw changed("another session was waiting for its snapshot");
    }
    Exception unwatched = courtesy.failure();
    if (unwatched != null) {
      throw Failures.explain(options, unwatched);
    }
  }

  SeraiException explain(SQLException failure) {
    throwIfCut();
    SeraiException explained = Failures.explain(options, failure);
    return Failures.isDenial(failure)
        ? explained
            .detail("The role must be able to read every row of the table.")
            .hint("At the source, grant it SELECT and, under row-level security, BYPASSRLS.")
        : explained;
  }

  SeraiException changed(String reason) {
    return options
        .error(SqlState.SERIALIZATION_FAILURE, "could not answer: " + reason)
        .hint("Try again.");
  }

  private void conclude(Answer answer, Held held) throws SQLException {
    Throwable failure = answer.failure();
    if (failure instanceof SQLException refusal) {
      throw refusal;
    }
    if (failure != null) {
      throwIfCut();
      if (failure instanceof SeraiException misfit && misfit.state() != SqlState.INTERNAL_ERROR) {
        // Its message quotes the value.
        throw changed("a value in " + held.standing().name() + " is not of its column's type");
      }
      throw SeraiException.from(failure);
    }
    session.expectAnswersWithin(SessionPool.ANSWER_MILLIS);
    if (answer.wasCancelled()) {
      session.execute("ROLLBACK TO locked");
    }
    // No lock keeps a schema from being renamed, and another from taking its name.
    Standing standing = held.standing();
    if (!session
        .one("SELECT ?::oid::regclass::text", row -> row.getString(1), standing.oid())
        .equals(standing.name())) {
      throw changed("the schema of " + standing.name() + " was renamed");
    }
  }

  private Query.Target target(Held held, Selection selection) throws SQLException {
    Map<Integer, Query.Field> fields = new HashMap<>();
    for (TableShape.Attribute column : held.columns()) {
      SourceTable.Attribute known = held.mirror().column(column.number());
      if (known != null && selection.columnIds().contains(column.number())) {
        Query.Field field = held.mirror().field(known, column.name());
        if (column.type().isStill(field.type(), field.printed())) {
          fields.put(column.number(), field);
        }
      }
    }
    Standing standing = held.standing();
    if (!fields.keySet().containsAll(selection.columnIds())) {
      throw changed("a column of " + standing.name() + " was dropped or retyped");
    }
    boolean isPlain = standing.members().equals(Set.of(standing.oid()));
    return new Query.Target(
        isPlain || standing.members().isEmpty() ? "ONLY " + standing.name() : standing.name(),
        isPlain ? Set.of() : standing.members(),
        fields,
        session.storesUtf8());
  }

  private Held held(long table) {
    return requireNonNull(tables.get(table), "the snapshot was not taken for this table");
  }
}
