package io.serai.routes.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** A replication slot, seen from an ordinary session. */
final class Slot {
  private static final int DROP_ATTEMPTS = 250;
  private static final int RELEASE_ATTEMPTS = 50;
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(20);

  private final Session session;
  private final String name;

  /**
   * A slot's state.
   *
   * @param usable false if the server has removed log that it needs, or it is still being made
   * @param confirmed the stream can start here or later
   * @param logEnd how far the server has flushed its log
   */
  record Status(boolean usable, boolean active, long confirmed, long logEnd, long retainedBytes) {}

  Slot(Session session, String name) {
    this.session = session;
    this.name = name;
  }

  /** The name of the slot that lives just long enough to give a snapshot. */
  static String temporary(Options options) {
    return options.installed() + "_read";
  }

  Optional<Status> status() throws SQLException {
    return session
        .list(
            """
            SELECT wal_status <> 'lost' AND confirmed_flush_lsn IS NOT NULL, active,
                   confirmed_flush_lsn - '0/0', log_end - '0/0', greatest(log_end - restart_lsn, 0)
            FROM pg_replication_slots, pg_current_wal_flush_lsn() log_end
            WHERE slot_name = ? AND database = current_database()
            """,
            row ->
                new Status(
                    row.getBoolean(1),
                    row.getBoolean(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getLong(5)),
            name)
        .stream()
        .findFirst();
  }

  /**
   * Waits a while for an earlier session to let go of the slot, and returns where it is confirmed.
   *
   * @throws Gap if the slot does not hold every change since the position
   */
  long awaitRelease(Position from) throws SQLException {
    Status status = check(from);
    for (int attempt = 1; status.active() && attempt < RELEASE_ATTEMPTS; attempt++) {
      Uninterruptibles.sleepUninterruptibly(BETWEEN_ATTEMPTS);
      status = check(from);
    }
    return status.confirmed();
  }

  /** Throws a {@link Gap} if the slot does not hold every change since the position. */
  Status check(Position from) throws SQLException {
    Status status = status().orElseThrow(() -> new Gap("its slot is gone"));
    if (!status.usable()) {
      throw new Gap("the server has removed WAL that its slot needed");
    }
    if (status.confirmed() > from.lsn()) {
      throw new Gap("its slot is ahead of the warehouse");
    }
    if (status.logEnd() < from.lsn()) {
      throw Gap.restored();
    }
    return status;
  }

  /** Drops the slot if it is there, ending the session that streams from it. */
  void drop() throws SQLException {
    String slot =
        " FROM pg_replication_slots WHERE slot_name = ? AND database = current_database()";
    for (int attempt = 1; ; attempt++) {
      try {
        session.call("pg_terminate_backend(active_pid)" + slot, name);
        session.call("pg_drop_replication_slot(slot_name)" + slot, name);
        return;
      } catch (SQLException e) {
        if ("42704".equals(e.getSQLState())) {
          return;
        }
        if (!"55006".equals(e.getSQLState()) || attempt == DROP_ATTEMPTS) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(BETWEEN_ATTEMPTS);
      }
    }
  }
}
