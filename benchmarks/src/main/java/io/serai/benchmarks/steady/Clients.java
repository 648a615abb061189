package io.serai.benchmarks.steady;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Those who use the views meanwhile: a subscriber, and a reader of single rows. */
final class Clients {
  /** What the subscriber adds up, as the source would. */
  static final String CHECKSUM =
      "SELECT sum(id + written_by) FROM shop.orders WHERE status = 'open'";

  private final SeraiProcess server;
  private final CompletableFuture<Void> snapshotRead = new CompletableFuture<>();
  private volatile long lastTimestamp = Long.MAX_VALUE;

  Clients(SeraiProcess server) {
    this.server = server;
  }

  CompletableFuture<Void> snapshotRead() {
    return snapshotRead;
  }

  /** Follows the open orders until {@link #endAfter}, and returns the checksum of its copy. */
  long subscribe(Freshness freshness) throws SQLException {
    try (Connection connection = server.connect()) {
      CopyOut changes =
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut("COPY (SUBSCRIBE open_order WITH (progress)) TO STDOUT");
      long checksum = 0;
      long newest = -1;
      for (long complete = 0; complete < lastTimestamp; ) {
        List<String> cells =
            Splitter.on('\t').splitToList(new String(changes.readFromCopy(), UTF_8));
        long weight = Long.parseLong(cells.get(1));
        if (weight == 0) {
          complete = Long.parseLong(cells.get(0));
          freshness.arrived(newest);
          snapshotRead.complete(null);
        } else {
          long writtenBy = Long.parseLong(cells.get(3));
          checksum += weight * (Long.parseLong(cells.get(2)) + writtenBy);
          newest = Math.max(newest, writtenBy);
        }
      }
      return checksum;
    }
  }

  void endAfter(long timestamp) {
    lastTimestamp = timestamp;
  }

  void read(Pace pace, int customers) throws SQLException {
    SplittableRandom random = new SplittableRandom(2);
    try (Connection connection = server.connect();
        PreparedStatement query =
            connection.prepareStatement("SELECT * FROM customer_total WHERE customer_id = ?")) {
      for (long turn = 0; pace.awaitTurn(turn); turn++) {
        int customer = random.nextInt(customers);
        query.setInt(1, customer);
        try (ResultSet rows = query.executeQuery()) {
          if (rows.next() && (rows.getInt(1) != customer || rows.next())) {
            throw new IllegalStateException("wrong rows for customer " + customer);
          }
        }
      }
    }
  }
}
