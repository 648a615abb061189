package io.serai.acceptance.server;

import static io.serai.acceptance.server.WireClient.CLOSED;
import static io.serai.acceptance.server.WireClient.message;
import static io.serai.acceptance.server.WireClient.untyped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.google.common.primitives.Ints;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The stated limits, on a server whose heap is far smaller than the results that it sends. */
class LimitsTest {
  private static final int SESSIONS = 3;
  private static final int CANCEL_REQUEST = 80_877_102;

  private static SeraiProcess server;

  @BeforeAll
  static void start() {
    server =
        SeraiProcess.start(
            List.of("-Xmx96m", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError"),
            Map.of(),
            "--max-connections=" + SESSIONS,
            "--login-timeout=5");
    Numbers.create(server, "numbers");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** Every session that a test leaves must be given back, however it ended. */
  @AfterEach
  void allSessionsAreFreed() {
    await().ignoreExceptions().untilAsserted(() -> holdSessions(SESSIONS, () -> {}));
  }

  @Test
  void refusesOneSessionTooManyButStillTakesCancelRequests() throws Exception {
    try (WireClient busy = WireClient.loggedIn(server)) {
      busy.send(message('Q', Numbers.endless("numbers")));
      busy.until(reply -> reply.startsWith("D"));
      holdSessions(
          SESSIONS - 1,
          () -> {
            assertThatExceptionOfType(SQLException.class)
                .isThrownBy(server::connect)
                .satisfies(error -> assertThat(error.getSQLState()).isEqualTo("53300"));
            cancel(busy.cancelKey());
          });
      assertThat(busy.untilReady()).endsWith("E ERROR 57014", "Z I");
    }
  }

  @Test
  void ignoresACancelRequestWithAWrongSecret() throws IOException {
    try (WireClient busy = WireClient.loggedIn(server)) {
      busy.send(message('Q', "SELECT a.n, b.n FROM numbers a, numbers b"));
      busy.until(reply -> reply.startsWith("D"));
      byte[] key = busy.cancelKey();
      key[key.length - 1] ^= 1;
      cancel(key);
      assertThat(busy.untilReady()).endsWith("C SELECT 1000000", "Z I");
    }
  }

  @Test
  void endsALoginThatTakesTooLongAndMeanwhileHoldsNoRowsForASlowReader() throws IOException {
    try (WireClient slow = WireClient.loggedIn(server);
        WireClient silent = new WireClient(server.port())) {
      slow.send(message('Q', Numbers.endless("numbers")));
      assertThat(silent.untilReady()).containsExactly("E FATAL 57014", CLOSED);
      assertThat(server.query("SELECT count(*) FROM numbers")).containsExactly("1000");
      cancel(slow.cancelKey());
      assertThat(slow.untilReady()).endsWith("E ERROR 57014", "Z I");
    }
  }

  @Test
  void refusesALongMessageBeforeItArrives() throws IOException {
    try (WireClient client = WireClient.loggedIn(server)) {
      client.send(new byte[] {'Q'}, Ints.toByteArray((128 << 20) + 1));
      assertThat(client.untilReady()).containsExactly("E FATAL 54000", CLOSED);
    }
  }

  @Test
  void refusesOnePreparedStatementTooMany() throws IOException {
    try (WireClient client = WireClient.loggedIn(server)) {
      client.send(
          IntStream.rangeClosed(0, 10_000)
              .mapToObj(name -> message('P', "s" + name, "", (short) 0))
              .toArray(byte[][]::new));
      client.send(message('S'));
      assertThat(client.untilReady()).hasSize(10_002).endsWith("1", "E ERROR 54000", "Z I");
    }
  }

  @Test
  void aCursorThatWaitsForAWriteKeepsItsRowsOutOfTheHeap() throws SQLException {
    String padding = "x".repeat(1500);
    try (Connection connection = server.connect();
        Statement cursor = connection.createStatement()) {
      connection.setAutoCommit(false);
      cursor.setFetchSize(1000);
      ResultSet rows =
          cursor.executeQuery(
              "SELECT a.n, '" + padding + "' FROM numbers a, numbers b WHERE b.n < 100");
      try (Statement write = connection.createStatement()) {
        assertThat(write.executeUpdate("DELETE FROM numbers")).isEqualTo(1000);
      }
      long sum = 0;
      while (rows.next()) {
        sum += rows.getInt(1) + (rows.getString(2).equals(padding) ? 0 : 1);
      }
      assertThat(sum).isEqualTo(100 * 999 * 1000 / 2);
    }
  }

  @Test
  void aClientThatVanishesLosesItsTransaction() throws IOException {
    try (WireClient client = WireClient.loggedIn(server)) {
      client.send(
          message('Q', "BEGIN; INSERT INTO numbers VALUES (-1); " + Numbers.endless("numbers")));
      assertThat(client.until(reply -> reply.startsWith("D"))).contains("C INSERT 0 1");
    }
    assertThat(server.query("SELECT min(n) FROM numbers")).containsExactly("0");
  }

  private static void cancel(byte[] key) throws IOException {
    try (WireClient canceller = new WireClient(server.port())) {
      canceller.send(untyped(CANCEL_REQUEST, key));
      assertThat(canceller.next()).isEqualTo(CLOSED);
    }
  }

  private static void holdSessions(int count, AutoCloseable meanwhile) throws Exception {
    if (count == 0) {
      meanwhile.close();
      return;
    }
    try (Connection held = await().ignoreExceptions().until(server::connect, any -> true)) {
      holdSessions(count - 1, meanwhile);
      assertThat(held.isValid(0)).isTrue();
    }
  }
}
