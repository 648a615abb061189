package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

/**
 * The row that says whose a table is and what it holds. Cassandra keeps the write with the greatest
 * timestamp, so the row's own is above all that the table was written with, and the next are above
 * that, whatever the clocks do.
 */
final class Claims {
  static final String TABLE = "serai_sinks";

  private static final Claim NONE = new Claim("", "", 0, 0);

  private final Link link;
  private final Destination destination;
  private final String cql;
  private long stamp;

  /**
   * A table's row.
   *
   * @param sink the owner's identity; empty for none
   * @param delivery the last that the table took all of
   * @param begun the last that it may hold some of
   */
  record Claim(String sink, String placement, long delivery, long begun) {
    boolean isTorn() {
      return begun != delivery;
    }
  }

  Claims(Link link) {
    this.link = link;
    this.destination = link.destination();
    this.cql = destination.qualify(TABLE);
  }

  void createTable() {
    link.run(
        """
        CREATE TABLE IF NOT EXISTS %s (table_name text PRIMARY KEY, sink text, placement text,
          delivery bigint, begun bigint)"""
            .formatted(cql));
  }

  Claim read() {
    String query =
        "SELECT sink, placement, delivery, begun, writetime(sink) FROM %s WHERE table_name = ?";
    Row row =
        link.run(SimpleStatement.newInstance(query.formatted(cql), destination.table())).one();
    if (row == null) {
      return NONE;
    }
    stamp = Math.max(stamp, row.getLong(4));
    return new Claim(
        Objects.toString(row.getString(0), ""),
        Objects.toString(row.getString(1), ""),
        row.getLong(2),
        row.getLong(3));
  }

  boolean isOurs(Claim claim) {
    return claim.sink.equals(destination.settings().identity());
  }

  /** A timestamp to write with, once the claim has been read. Write the claim before the rows. */
  long nextStamp() {
    stamp = Math.max(stamp + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    // After the clock was read, so that a leader who wakes late has no stamp above its successor's.
    destination.settings().term().confirm();
    return stamp;
  }

  void write(long delivery, long begun) {
    write(new Claim(destination.settings().identity(), destination.placement(), delivery, begun));
  }

  /** The row stays, for the sake of its timestamp. */
  void release() {
    if (isOurs(read())) {
      write(NONE);
    }
  }

  private void write(Claim claim) {
    String insert =
        "INSERT INTO %s (table_name, sink, placement, delivery, begun) VALUES (?, ?, ?, ?, ?)";
    link.run(
        SimpleStatement.newInstance(
                insert.formatted(cql),
                destination.table(),
                claim.sink,
                claim.placement,
                claim.delivery,
                claim.begun)
            .setQueryTimestamp(nextStamp()));
    // Rows may follow only if a successor will find the claim, and so repeat that very delivery.
    destination.settings().term().confirm();
  }
}
