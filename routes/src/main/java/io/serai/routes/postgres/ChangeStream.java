package io.serai.routes.postgres;

import io.serai.core.value.Dates;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.postgresql.copy.CopyDual;
import org.postgresql.replication.LogSequenceNumber;

/**
 * The replication protocol: the transactions after a position, and confirmations in return.
 *
 * <p>Reads block, and have no timeout to wake them, because the driver loses its place if one
 * strikes inside a message. The driver's own stream class also confirms positions by itself.
 */
final class ChangeStream implements AutoCloseable {
  /** Where pgoutput's message starts, after the protocol's type, two positions and a time. */
  static final int PAYLOAD = 1 + 3 * Long.BYTES;

  private static final String START =
      "START_REPLICATION SLOT %1$s LOGICAL %2$s"
          + " (proto_version '1', publication_names '%1$s', messages 'true')";
  private static final int STATUS_BYTES = 2 + 4 * Long.BYTES;
  private static final long CONFIRM_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /**
   * Errors that the stream would meet again at the same place: a value that is not text or is too
   * large, a publication that was missing then, a log file that is gone.
   */
  private static final Pattern UNSENDABLE = Pattern.compile("22...|54000|42704|58P01");

  private final Session session;
  private final CopyDual copy;
  private final LongSupplier durable;
  private final Position from;
  private final Pacing pacing = new Pacing();
  private byte[] message = {};
  private boolean awaitsKnownTransaction;
  private boolean inTransaction;
  private long commitLsn;
  private long commitTime;
  private long xid;
  private long received;
  private long confirmed;
  private long confirmedAt = System.nanoTime();

  /** What the server has sent. */
  enum Event {
    BEGIN,
    CHANGE,
    COMMIT,
    /** Between transactions: nothing else committed before {@link #received}. */
    PROGRESS
  }

  /**
   * Starts to stream. If the slot is not past the position's last transaction, that is asked for
   * again, and must come first. If it is past it, the server has that transaction.
   *
   * @param durable the position up to which the warehouse can no longer lose anything, or 0
   */
  ChangeStream(Options options, Session session, Position from, long slotAt, LongSupplier durable)
      throws SQLException {
    this.session = session;
    this.from = from;
    this.durable = durable;
    this.confirmed = slotAt;
    this.awaitsKnownTransaction = from.commitLsn() >= slotAt;
    this.received = from.commitLsn() == 0 ? from.lsn() : Math.max(from.commitLsn(), slotAt);
    this.copy =
        session
            .copy()
            .copyDual(
                START.formatted(
                    options.installed(), LogSequenceNumber.valueOf(received).asString()));
  }

  Event next() throws SQLException {
    while (true) {
      Event event = read();
      if (!awaitsKnownTransaction) {
        return event;
      }
      boolean differs = commitLsn != from.commitLsn() || commitTime != from.commitTime();
      if (event == Event.BEGIN ? differs : event == Event.PROGRESS && received > from.commitLsn()) {
        throw Gap.restored();
      }
      if (event == Event.COMMIT) {
        awaitsKnownTransaction = false;
      } else if (event == Event.CHANGE && message[PAYLOAD] == 'R') {
        // A relation is described only once.
        return event;
      }
    }
  }

  /** The last {@link Event#CHANGE}, whose content starts at {@link #PAYLOAD}. */
  byte[] message() {
    return message;
  }

  /** Where the current transaction's commit record starts. */
  long commitLsn() {
    return commitLsn;
  }

  long commitTime() {
    return commitTime;
  }

  /** The current transaction's id, without its epoch. */
  long xid() {
    return xid;
  }

  /** Every transaction that committed before this has been sent. */
  long received() {
    return received;
  }

  /** Lets the server forget what is durable. */
  void confirm() throws SQLException {
    confirmed = Math.max(confirmed, durable.getAsLong());
    confirmedAt = System.nanoTime();
    sendStatus(confirmed);
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }

  private Event read() throws SQLException {
    while (true) {
      byte[] next = receive();
      message = next;
      if (next[0] == 'k') {
        keepalive(Wire.int64(next, 1), next[1 + 2 * Long.BYTES] != 0);
        if (!inTransaction) {
          return Event.PROGRESS;
        }
      } else if (next[PAYLOAD] == 'B') {
        inTransaction = true;
        commitLsn = Wire.int64(next, PAYLOAD + 1);
        commitTime = Wire.int64(next, PAYLOAD + 1 + Long.BYTES);
        xid = Wire.oid(next, PAYLOAD + 1 + 2 * Long.BYTES);
        return Event.BEGIN;
      } else if (next[PAYLOAD] == 'C') {
        inTransaction = false;
        received = Wire.int64(next, PAYLOAD + 2 + Long.BYTES);
        confirmNowAndThen();
        return Event.COMMIT;
      } else if (inTransaction) {
        return Event.CHANGE;
      }
    }
  }

  private byte[] receive() throws SQLException {
    try {
      long start = System.nanoTime();
      byte[] next = copy.readFromCopy();
      pacing.afterRead(start);
      if (next == null) {
        throw new SQLException("the server has ended the stream", "08006");
      }
      return next;
    } catch (SQLException e) {
      if (UNSENDABLE.matcher(String.valueOf(e.getSQLState())).matches()) {
        throw new Gap("the server cannot send a change (SQLSTATE " + e.getSQLState() + ")");
      }
      throw e;
    }
  }

  private void keepalive(long sent, boolean wantsReply) throws SQLException {
    if (!inTransaction) {
      received = Math.max(received, sent);
    }
    if (!wantsReply) {
      confirmNowAndThen();
      return;
    }
    confirm();
    if (confirmed < received) {
      // A server that is shutting down waits until all that it sent is flushed, unless the last
      // report names no flushed position. That report leaves the slot where it is.
      sendStatus(0);
    }
  }

  private void confirmNowAndThen() throws SQLException {
    if (System.nanoTime() - confirmedAt >= CONFIRM_NANOS && durable.getAsLong() > confirmed) {
      confirm();
    }
  }

  private void sendStatus(long flushed) throws SQLException {
    ByteBuffer status = ByteBuffer.allocate(STATUS_BYTES).put((byte) 'r');
    status.putLong(received).putLong(flushed).putLong(confirmed);
    status.putLong(Dates.of(Instant.now()));
    copy.writeToCopy(status.array(), 0, STATUS_BYTES);
    copy.flushCopy();
  }
}
