package io.serai.routes.postgres;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way that a table's rows are read: for a first load, a new table, a rewrite, a change of
 * partitions, a lost slot or RELOAD.
 *
 * <p>PostgreSQL cannot be read as of a past position, so this takes a new snapshot. One warehouse
 * transaction then carries the stream up to the snapshot for the tables that are in step, and the
 * snapshot's rows for those that are stale. Every schema change up to the snapshot is in it, in
 * order. Of a source that is not copied, it reads only the catalog.
 */
final class Reread {
  private final Attempt attempt;
  private final Mirrors mirrors;
  private final Intake intake;
  private final Definitions definitions;
  private final List<Signal.Marker> markers = new ArrayList<>();

  Reread(Attempt attempt) {
    this.attempt = attempt;
    this.mirrors = attempt.mirrors();
    this.intake = attempt.intake();
    this.definitions = attempt.definitions();
  }

  /**
   * Commits the stale tables' contents, and returns once that is durable.
   *
   * @param from where the slot carries on from; null to make a new slot and read every table
   * @param progress told what the read waits for, or null once it is under way
   */
  void run(@Nullable Position from, Consumer<@Nullable Problem> progress)
      throws SQLException, InterruptedException {
    if (from == null) {
      attempt.slot().drop();
      for (Mirror mirror : mirrors.all()) {
        mirrors.markStale(mirror.oid());
        // A server that was restored gives its transactions' ids out again.
        mirror.remember(mirror.memo().withXid(0));
      }
    }
    prepare();
    progress.accept(Problem.notice("waiting for the source's running transactions to end"));
    // The rows are as old as the snapshot, however long they take to read.
    Instant asOf = Instant.now();
    Position reached;
    try (Snapshot snapshot = Snapshot.take(attempt, from == null)) {
      progress.accept(null);
      if (from != null) {
        catchUp(from, snapshot.lsn());
      }
      if (!attempt.options().isCopied()) {
        intake.belongsTo(Moment.LONG_AGO);
      }
      List<TableShape> shapes = new ArrayList<>(snapshot.tables());
      definitions.review(shapes);
      // Small tables first: they are the ones that get truncated while large ones are read.
      shapes.sort(Comparator.comparingLong(TableShape::pages));
      for (TableShape shape : shapes) {
        if (mirrors.isUnread(shape.oid()) && shape.isReadable()) {
          read(snapshot, shape);
        }
      }
      String origin = Position.originOf(attempt.control());
      reached = new Position(origin, snapshot.lsn(), 0, 0, mirrors);
    }
    intake.commit(reached, asOf);
    markers.forEach(marker -> attempt.requests().completeAfter(marker, intake.lastCommit()));
    intake.settle();
  }

  /** Publishes what is mirrored, before the snapshot's slot waits out the writers that miss it. */
  private void prepare() throws SQLException {
    Installation installation = attempt.installation();
    Set<Long> surplus = new HashSet<>(installation.captured());
    for (TableShape shape : installation.describe()) {
      if (shape.isReadable()) {
        List<Integer> key = definitions.tableOf(shape).key();
        if (!shape.membersNotReadyFor(attempt.options().keep(), key).isEmpty()) {
          mirrors.markUnread(shape.oid());
          installation.capture(shape, key);
        }
        surplus.removeAll(shape.memberOids());
      }
    }
    for (long member : surplus) {
      try {
        installation.release(member);
      } catch (SQLException e) {
        // A table that is no longer mirrored must not hold up those that are.
        if (!Failures.isLockWait(e)) {
          throw e;
        }
      }
    }
  }

  private void catchUp(Position from, long end) throws SQLException {
    // Makes sure that some transaction commits after the snapshot.
    attempt.installation().emit(attempt.requests().marker(false));
    boolean keepsHistory = intake.keepsHistory();
    Decoder decoder = new Decoder(attempt, markers::add);
    try (ChangeStream stream = attempt.stream(from)) {
      while (true) {
        ChangeStream.Event event = stream.next();
        if (event == ChangeStream.Event.CHANGE) {
          decoder.decode(stream.message(), ChangeStream.PAYLOAD);
        } else if (event == ChangeStream.Event.COMMIT) {
          decoder.endTransaction(keepsHistory);
        } else if (event == ChangeStream.Event.BEGIN && stream.commitLsn() >= end) {
          decoder.finish();
          return;
        } else if (event == ChangeStream.Event.BEGIN) {
          decoder.begin(stream.xid());
        }
      }
    }
  }

  private void read(Snapshot snapshot, TableShape shape) throws SQLException {
    Mirror mirror = requireNonNull(mirrors.get(shape.oid()));
    SourceTable table = mirror.table();
    if (!shape.membersNotReadyFor(attempt.options().keep(), table.key()).isEmpty()) {
      // Only the stream could tell that a column of its key is excluded under another name.
      attempt.installation().capture(shape, table.key());
      throw attempt
          .options()
          .error(SqlState.SERIALIZATION_FAILURE, "has yet to publish \"" + shape.name() + '"');
    }
    if (attempt.options().isCopied()) {
      snapshot.read(shape, table, mirror.id());
    } else {
      intake.reloadEmpty(mirror.id());
    }
  }
}
