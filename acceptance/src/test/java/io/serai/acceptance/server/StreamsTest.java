package io.serai.acceptance.server;

import static io.serai.acceptance.server.WireClient.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** SUBSCRIBE and COPY, as real clients see them. */
class StreamsTest {
  private static SeraiProcess server;

  @BeforeAll
  static void start() {
    server = SeraiProcess.start(Map.of(), "--max-connections=4");
    server.execute(
        """
        CREATE TABLE sale (id integer PRIMARY KEY, note text);
        CREATE MATERIALIZED VIEW sold AS SELECT * FROM sale""");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void empty() {
    server.execute("TRUNCATE sale");
  }

  @Test
  void jdbcWithAFetchSizeGetsEachChangeAsItCommitsUntilItCancels() throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.setFetchSize(1000);
      ResultSet changes = statement.executeQuery("SUBSCRIBE sold");
      for (int id = 1; id <= 3; id++) {
        server.execute("INSERT INTO sale VALUES (" + id + ")");
        assertThat(changes.next()).isTrue();
        assertThat(List.of(changes.getInt("weight"), changes.getInt("id"))).containsExactly(1, id);
      }
      connection.unwrap(PGConnection.class).cancelQuery();
      assertThat(catchThrowableOfType(SQLException.class, changes::next).getSQLState())
          .isEqualTo("57014");
    }
  }

  @Test
  void theSimpleProtocolFlushesAtOnceAndASubscriberThatLeavesFreesItsSession() throws IOException {
    for (int id = 1; id <= 6; id++) {
      try (WireClient client =
          await().ignoreExceptions().until(() -> WireClient.loggedIn(server), any -> true)) {
        client.send(message('Q', "SUBSCRIBE sold WITH (snapshot off)"));
        assertThat(client.next()).startsWith("T timestamp[20, 8, -1, 0] weight");
        server.execute("INSERT INTO sale VALUES (" + id + ")");
        client.until(reply -> reply.startsWith("D"));
      }
    }
  }

  @Test
  void aClientThatStopsReadingHoldsUpNothingAndResumesWithoutLoss() throws SQLException {
    try (Connection connection = server.connect()) {
      CopyOut slow =
          copyApi(connection).copyOut("COPY (SUBSCRIBE sold WITH (max_backlog '1MB')) TO STDOUT");
      for (int id = 0; id < 30; id++) {
        server.execute("INSERT INTO sale VALUES (" + id + ", repeat('x', 1000000))");
      }
      List<String> ids = new ArrayList<>();
      SQLException cutOff =
          catchThrowableOfType(
              SQLException.class,
              () -> {
                for (byte[] row = slow.readFromCopy(); row != null; row = slow.readFromCopy()) {
                  ids.add(new String(row, UTF_8).split("\t", -1)[2]);
                }
              });
      assertThat(cutOff.getSQLState()).isEqualTo("53400");
      String resume = cutOff.getMessage().replaceFirst("(?s).*(SUBSCRIBE \\S+ AFTER \\d+).*", "$1");
      server.query(resume + " WITH (follow off)").forEach(row -> ids.add(row.split("\\|", -1)[2]));
      assertThat(ids).isEqualTo(IntStream.range(0, 30).mapToObj(String::valueOf).toList());
    }
  }

  @Test
  void seraiSqlLoadsStandardInputAndPrintsChangesAsTheyCome() throws IOException {
    String port = "--sql-port=" + server.port();
    Outcome load =
        Outcome.of(
            SeraiProcess.command("sql", port, "-c", "COPY sale FROM STDIN CSV"), "1,first\n");
    assertThat(load.out()).as(load.err()).isEqualTo("COPY 1\n");

    Process follower = SeraiProcess.command("sql", port, "-c", "SUBSCRIBE sold").start();
    try (BufferedReader lines = follower.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("timestamp\tweight\tid\tnote");
      assertThat(lines.readLine()).endsWith("\t1\t1\tfirst");
      server.execute("DELETE FROM sale");
      assertThat(lines.readLine()).endsWith("\t-1\t1\tfirst");
    } finally {
      follower.destroy();
    }
  }

  @Test
  void aCopyThatIsAbandonedOrCancelledLeavesNoRows() throws SQLException, IOException {
    try (Connection connection = server.connect()) {
      CopyIn abandoned = copyApi(connection).copyIn("COPY sale FROM STDIN");
      abandoned.writeToCopy("1\ta\n".getBytes(UTF_8), 0, 4);
      abandoned.cancelCopy();
      assertThat(SeraiProcess.query(connection, "SELECT count(*) FROM sale")).containsExactly("0");
    }
    try (WireClient silent = WireClient.loggedIn(server)) {
      silent.send(message('Q', "SET statement_timeout = 200; COPY sale FROM STDIN"));
      assertThat(silent.untilReady()).endsWith("E ERROR 57014", "Z I");
    }
  }

  @Test
  void binaryDataIsPostgresOwnInBothDirections() throws SQLException, IOException {
    String table =
        "CREATE TABLE mixed (a bigint, b numeric, c text, d timestamptz, e uuid, f jsonb, g interval, h real)";
    String database = PostgresServer.shared().createDatabase("binary");
    PostgresServer.shared()
        .execute(
            database,
            table,
            """
            INSERT INTO mixed VALUES (1, -12.50, 'żółw', now(), gen_random_uuid(), '{"a": 1}', '1 mon', 0.1);
            INSERT INTO mixed (a) VALUES (2)""");
    server.execute(table);
    String export = "COPY (SELECT * FROM mixed ORDER BY a) TO STDOUT (FORMAT binary)";
    ByteArrayOutputStream theirs = new ByteArrayOutputStream();
    ByteArrayOutputStream ours = new ByteArrayOutputStream();
    try (Connection postgres = PostgresServer.shared().connect(database);
        Connection serai = server.connect()) {
      copyApi(postgres).copyOut(export, theirs);
      copyApi(serai)
          .copyIn("COPY BINARY mixed FROM STDIN", new ByteArrayInputStream(theirs.toByteArray()));
      assertThat(copyApi(serai).copyOut(export, ours)).isEqualTo(2);
    }
    assertThat(ours.toByteArray()).isEqualTo(theirs.toByteArray());
  }

  private static CopyManager copyApi(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}
