package io.serai.routes.postgres;

import static java.util.stream.Collectors.joining;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.postgresql.replication.LogSequenceNumber;

/**
 * The source as it was at one position of its log: with every transaction that committed before it,
 * and no other. It ends itself as soon as another session waits for it.
 */
final class Snapshot implements AutoCloseable {
  private final Attempt attempt;
  private final Session reader;
  private final long lsn;
  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(Threads.named("snapshot-watch"));
  private final Courtesy courtesy;

  private record Export(long lsn, String name) {}

  private Snapshot(Attempt attempt, Session reader, long lsn) throws SQLException {
    this.attempt = attempt;
    this.reader = reader;
    this.lsn = lsn;
    this.courtesy =
        new Courtesy(attempt.options(), reader, watch, work -> work.run(attempt.control()));
  }

  /**
   * Takes the snapshot that comes with a new slot, which waits for running transactions to end.
   *
   * @param keepSlot whether that is to be the source's own slot, or is dropped at once
   */
  static Snapshot take(Attempt attempt, boolean keepSlot) throws SQLException {
    Options options = attempt.options();
    String slot = keepSlot ? options.installed() : Slot.temporary(options);
    try (Session exporter = attempt.sessions().openReplication()) {
      exporter.expectAnswersWithin(0);
      Export export =
          exporter.one(
              "CREATE_REPLICATION_SLOT %s %s LOGICAL pgoutput EXPORT_SNAPSHOT"
                  .formatted(slot, keepSlot ? "" : "TEMPORARY"),
              row ->
                  new Export(
                      LogSequenceNumber.valueOf(row.getString("consistent_point")).asLong(),
                      row.getString("snapshot_name")));
      Session reader = attempt.sessions().open();
      reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
      reader.execute("SET TRANSACTION SNAPSHOT " + Session.literal(export.name()));
      reader.execute("SAVEPOINT unlocked");
      if (!keepSlot) {
        exporter.execute("DROP_REPLICATION_SLOT " + slot);
      }
      return new Snapshot(attempt, reader, export.lsn());
    }
  }

  long lsn() {
    return lsn;
  }

  List<TableShape> tables() throws SQLException {
    try {
      return new Installation(attempt.options(), reader).describe();
    } catch (SQLException e) {
      throwIfGaveWay();
      throw e;
    }
  }

  /** Sends all the table's rows, holding its locks no longer than that takes. */
  void read(TableShape shape, SourceTable table, long id) throws SQLException {
    try {
      for (TableShape.Member member : shape.members()) {
        reader.execute("LOCK TABLE ONLY " + member.name() + " IN ACCESS SHARE MODE");
      }
      checkUnchanged(shape);
      attempt.intake().add(new Edit.BeginReload(id));
      // Only the key of a single relation is sure to be unique.
      boolean areDistinct = shape.members().size() == 1 && !table.key().isEmpty();
      TextRows rows =
          new TextRows(
              id, table.layout(), read -> send(areDistinct ? Edit.append(id, read.rows()) : read));
      String columns =
          Mirror.sentColumns(table).stream().map(Session::identifier).collect(joining(","));
      for (TableShape.Member member : shape.members()) {
        rows.copy(reader, "SELECT " + columns + " FROM ONLY " + member.name());
      }
      attempt.intake().add(new Edit.EndReload(id));
      // No lock keeps an enum's labels from being renamed meanwhile.
      checkUnchanged(shape);
      reader.execute("ROLLBACK TO unlocked");
    } catch (SQLException e) {
      throwIfGaveWay();
      checkUnchanged(shape);
      SeraiException failure = Failures.explain(attempt.options(), e);
      throw failure.detail("It was reading table \"" + shape.name() + "\".");
    } catch (SeraiException unknownLabel) {
      checkUnchanged(shape);
      throw unknownLabel;
    }
  }

  @Override
  public void close() throws SQLException {
    watch.shutdownNow();
    reader.close();
  }

  private void send(Edit.Rows rows) {
    attempt.intake().add(rows);
    attempt.intake().send();
  }

  /** A statement goes by today's names and columns, and sees a rewritten table as empty. */
  private void checkUnchanged(TableShape shape) throws SQLException {
    if (attempt.installation().describe(shape.oid()).stream().noneMatch(shape::isStillReadableIn)) {
      throw retry("table \"" + shape.name() + "\" was altered or truncated after it began");
    }
  }

  private void throwIfGaveWay() {
    if (courtesy.gaveWay()) {
      throw retry("another session was waiting for it");
    }
  }

  private SeraiException retry(String reason) {
    return attempt
        .options()
        .error(SqlState.SERIALIZATION_FAILURE, "starts its snapshot again: " + reason);
  }
}
