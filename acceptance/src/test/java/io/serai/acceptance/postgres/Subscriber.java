package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.postgresql.PGConnection;

/** Notes all that SUBSCRIBE sends, from the snapshot on. */
final class Subscriber implements AutoCloseable {
  private final Connection connection;
  private final ConcurrentLinkedQueue<Change> changes = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<SQLException> end = new CompletableFuture<>();

  record Change(String timestamp, int weight, List<String> values) {}

  /** Returns once the snapshot has begun to arrive. */
  Subscriber(Connection connection, String view) throws SQLException {
    this.connection = connection;
    connection.setAutoCommit(false);
    Statement statement = connection.createStatement();
    statement.setFetchSize(1000);
    ResultSet rows = statement.executeQuery("SUBSCRIBE " + view);
    new Thread(() -> follow(rows), "subscriber").start();
  }

  List<Change> changes() {
    assertThat(end).as("the subscription's end").isNotDone();
    return List.copyOf(changes);
  }

  /** Waits until the changes add up to these rows. */
  void awaitContents(List<String> expected) {
    Mirroring.eventually(() -> contents().equals(HashMultiset.create(expected)));
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      Mirroring.eventually(
          () -> {
            connection.unwrap(PGConnection.class).cancelQuery();
            return end.isDone();
          });
    }
  }

  private Multiset<String> contents() {
    List<Change> all = changes();
    Multiset<String> rows = HashMultiset.create();
    all.forEach(it -> rows.add(String.join("|", it.values()), Math.max(0, it.weight())));
    for (Change change : all) {
      int gone = Math.max(0, -change.weight());
      if (rows.remove(String.join("|", change.values()), gone) < gone) {
        return HashMultiset.create(List.of("more removals than rows"));
      }
    }
    return rows;
  }

  private void follow(ResultSet rows) {
    try {
      while (rows.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 3; i <= rows.getMetaData().getColumnCount(); i++) {
          values.add(rows.getString(i));
        }
        changes.add(new Change(rows.getString(1), rows.getInt(2), values));
      }
      end.complete(new SQLException("no more rows"));
    } catch (SQLException e) {
      end.complete(e);
    }
  }
}
