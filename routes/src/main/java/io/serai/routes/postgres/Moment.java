package io.serai.routes.postgres;

import java.sql.SQLException;
import java.util.Set;

/**
 * Which transactions a snapshot shows.
 *
 * @param horizon none from this one on
 * @param running nor these
 * @param lsn those that it shows committed before this, whether or not that is flushed yet
 */
record Moment(long horizon, Set<Long> running, long lsn) {
  /** Stands for a transaction that every snapshot from now on shows. No real one has this id. */
  static final long LONG_AGO = 0;

  static Moment of(Session session) throws SQLException {
    return session.one(
        """
        SELECT pg_snapshot_xmax(seen)::text::int8, ARRAY(SELECT pg_snapshot_xip(seen)::text::int8),
               pg_current_wal_insert_lsn() - '0/0'
        FROM pg_current_snapshot() seen
        """,
        row -> new Moment(row.getLong(1), Set.copyOf(Session.longs(row, 2)), row.getLong(3)));
  }

  /** The stream's ids have 32 bits. Each means the nearest transaction that ends in those. */
  boolean includes(long xid) {
    int ahead = (int) (xid - horizon);
    return xid == LONG_AGO || (ahead < 0 && !running.contains(horizon + ahead));
  }

  boolean showsTheSameAs(Moment other) {
    return horizon == other.horizon && running.equals(other.running);
  }
}
