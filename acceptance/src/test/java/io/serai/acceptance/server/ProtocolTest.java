package io.serai.acceptance.server;

import static io.serai.acceptance.server.WireClient.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The same messages go to PostgreSQL and to Serai, and the same replies must come back. */
class ProtocolTest {
  private static final short NONE = 0;
  private static final short ONE = 1;
  private static final short BINARY = 1;
  private static final byte[] SYNC = message('S');
  private static final byte[] FLUSH = message('H');
  private static final String FIVE = "SELECT n FROM wire.five ORDER BY n";

  private static String database;

  @BeforeAll
  static void defineTables() {
    String tables =
        """
        CREATE SCHEMA wire;
        CREATE TABLE wire.five (n integer); INSERT INTO wire.five VALUES (1), (2), (3), (4), (5);
        CREATE TABLE wire.keyed (id integer PRIMARY KEY);
        CREATE TABLE wire.typed (a numeric(10,2), b varchar(7), c char(3), d timestamptz(3),
          e interval(2), f time(0), g numeric(4,-1), h uuid, i jsonb, j real, k bytea, l date)""";
    database = PostgresServer.shared().createDatabase("wire");
    PostgresServer.shared().execute(database, tables);
    SeraiProcess.shared().execute(tables);
  }

  @Test
  void simpleQueries() throws IOException {
    compare(
        query("SELECT 1 AS a, NULL::text AS b, '' AS c; " + FIVE),
        query(" ; -- nothing"),
        query("SELECT * FROM wire.typed"),
        query("SELECT 7 AS same FROM wire.five"),
        query("SELECT 1; SELEC 2"),
        query("INSERT INTO wire.keyed VALUES (1); SELECT * FROM wire.missing; SELECT 3"),
        query("SELECT * FROM wire.keyed WHERE id = 1"));
  }

  @Test
  void transactionStatusNoticesAndSettings() throws IOException {
    compare(
        query("COMMIT"),
        query("DROP TABLE IF EXISTS wire.missing"),
        query("BEGIN"),
        query("SET TimeZone = 'Asia/Kathmandu'"),
        query("SELECT timestamptz '2024-01-01 00:00+00' AS t"),
        query("SELECT * FROM wire.missing"),
        query("SELECT 1"),
        query("COMMIT"),
        query("SET application_name = 'report'"));
  }

  @Test
  void namedStatementsAndDescriptions() throws IOException {
    compare(
        parse("s", "SELECT n, $2::text AS t FROM wire.five WHERE n = $1"),
        message('D', 'S', "s"),
        bind("", "s", "2", "żółw"),
        message('D', 'P', ""),
        execute("", 0),
        SYNC,
        message('B', "", "s", ONE, BINARY, (short) 2, 4, 3, -1, (short) 2, BINARY, NONE),
        message('D', 'P', ""),
        execute("", 0),
        SYNC,
        parse("s", "SELECT 1"),
        SYNC,
        message('C', 'S', "s"),
        message('C', 'S', "never made"),
        bind("", "s"),
        SYNC,
        message('P', "", "SELECT $1 AS declared", ONE, 20),
        message('D', 'S', ""),
        parse("", "DELETE FROM wire.keyed WHERE id = $1"),
        message('D', 'S', ""),
        SYNC);
  }

  @Test
  void statementsEndWhenPostgresEndsThem() throws IOException {
    compare(
        parse("", "SELECT 1"),
        parse("kept", "SELECT 2"),
        bind("p", "kept"),
        SYNC,
        execute("p", 0),
        SYNC,
        query("SELECT 3"),
        bind("", ""),
        SYNC,
        query("DISCARD ALL"),
        bind("", "kept"),
        SYNC);
  }

  @Test
  void emptyStatement() throws IOException {
    compare(parse("", ""), message('D', 'S', ""), bind("", ""), execute("", 0), SYNC);
  }

  @Test
  void aPipelineIsOneTransactionAndStopsAtItsFirstError() throws IOException {
    compare(
        parse("add", "INSERT INTO wire.keyed VALUES ($1)"),
        bind("", "add", "10"),
        execute("", 0),
        bind("", "add", "eleven"),
        execute("", 0),
        bind("", "add", "12"),
        execute("", 0),
        SYNC,
        bind("", "add", "13"),
        execute("", 0),
        execute("", 0),
        SYNC,
        bind("", "add", "14"),
        execute("", 0),
        bind("", "add", "15"),
        execute("", 0),
        SYNC,
        query("SELECT id FROM wire.keyed WHERE id >= 10 ORDER BY id"));
  }

  @Test
  void rowLimits() throws IOException {
    compare(
        parse("five", FIVE),
        bind("", "five"),
        execute("", 2),
        FLUSH,
        execute("", 2),
        execute("", 2),
        execute("", 2),
        SYNC,
        bind("p", "five"),
        execute("p", 1),
        SYNC,
        execute("p", 1),
        SYNC);
  }

  @Test
  void portalsTakeTurnsInABlock() throws IOException {
    compare(
        query("BEGIN"),
        parse("five", FIVE),
        bind("a", "five"),
        bind("b", "five"),
        bind("c", "five"),
        execute("a", 1),
        SYNC,
        execute("a", 1),
        execute("b", 3),
        SYNC,
        query("DELETE FROM wire.five WHERE n = 0"),
        execute("a", 2),
        execute("b", 0),
        execute("c", 1),
        message('C', 'P', "c"),
        SYNC,
        bind("a", "five"),
        SYNC,
        execute("a", 0),
        SYNC,
        query("ROLLBACK; BEGIN"),
        execute("a", 0),
        SYNC);
  }

  @Test
  void sqlAndTheProtocolShareTheirNames() throws IOException {
    compare(
        parse("parsed", "SELECT $1::integer AS n"),
        SYNC,
        query("EXECUTE parsed (4); PREPARE written AS SELECT $1::text AS t"),
        bind("", "written", "x"),
        execute("", 0),
        SYNC,
        query("DEALLOCATE parsed"),
        bind("", "parsed", "1"),
        SYNC,
        query("BEGIN; DECLARE c CURSOR FOR " + FIVE),
        message('D', 'P', "c"),
        parse("", "FETCH 3 FROM c"),
        message('B', "", "", NONE, NONE, ONE, BINARY),
        message('D', 'P', ""),
        execute("", 2),
        execute("", 2),
        SYNC,
        query("FETCH ALL c; COMMIT"));
  }

  @Test
  void copyInBothProtocols() throws IOException {
    compare(
        query("BEGIN; CREATE TABLE wire.copied (n integer)"),
        query("COPY wire.copied FROM STDIN"),
        data("1\n2"),
        FLUSH,
        data("3\n"),
        message('c'),
        parse("", "COPY wire.copied FROM STDIN CSV"),
        bind("", ""),
        message('D', 'P', ""),
        execute("", 0),
        data("4"),
        message('c'),
        SYNC,
        parse("", "COPY (SELECT * FROM wire.copied ORDER BY n) TO STDOUT BINARY"),
        bind("", ""),
        execute("", 1),
        SYNC,
        query("COPY wire.copied FROM STDIN"),
        data("x\n"),
        data("5\n"),
        message('c'),
        query("ROLLBACK"),
        query("COPY wire.keyed FROM STDIN"),
        data("99\n"),
        message('f', "changed my mind"),
        query("SELECT * FROM wire.keyed WHERE id = 99"));
  }

  @Test
  void malformedMessagesFailAloneAndTheSessionGoesOn() throws IOException {
    compare(
        parse("one", "SELECT $1::integer AS n"),
        bind("", "one"),
        SYNC,
        message('B', "", "one", NONE, ONE, 1000, 'x'),
        SYNC,
        message('B', "", "one", NONE, ONE, -7, NONE),
        SYNC,
        message('B', "", "one", ONE, (short) 9, ONE, 1, '1', NONE),
        SYNC,
        message('B', "", "one", NONE, ONE, 1, '1', (short) 2, NONE, NONE),
        SYNC,
        parse("", "SELECT 1; SELECT 2"),
        SYNC,
        message('D', 'X', ""),
        SYNC,
        message('Q', 'a', 'b'),
        message('Q', 'S', '\u00FF', ""),
        message('Q', "SELECT 1", 'x'),
        message('d', "stray"),
        query("SELECT 1"));
  }

  @Test
  void anUnknownMessageEndsTheConnection() throws IOException {
    compare(message('?'), SYNC);
  }

  private static void compare(byte[]... messages) throws IOException {
    try (WireClient postgres = new WireClient(PostgresServer.shared().port());
        WireClient serai = WireClient.loggedIn(SeraiProcess.shared())) {
      postgres.send(WireClient.startup(PostgresServer.USER, database));
      postgres.untilReady();
      assertThat(transcript(serai, messages)).isEqualTo(transcript(postgres, messages));
    }
  }

  private static String transcript(WireClient client, byte[]... messages) throws IOException {
    client.send(messages);
    long turns = Arrays.stream(messages).filter(sent -> sent[0] == 'S' || sent[0] == 'Q').count();
    List<String> replies = new ArrayList<>();
    for (long turn = 0; turn < turns; turn++) {
      replies.add(String.join(", ", client.untilReady()));
    }
    return String.join("\n", replies);
  }

  private static byte[] query(String sql) {
    return message('Q', sql);
  }

  private static byte[] data(String text) {
    return message('d', (Object) text.getBytes(UTF_8));
  }

  private static byte[] parse(String name, String sql) {
    return message('P', name, sql, NONE);
  }

  private static byte[] bind(String portal, String statement, String... texts) {
    List<Object> fields = new ArrayList<>(List.of(portal, statement, NONE, (short) texts.length));
    for (String text : texts) {
      fields.addAll(List.of(text.getBytes(UTF_8).length, text.getBytes(UTF_8)));
    }
    fields.add(NONE);
    return message('B', fields.toArray());
  }

  private static byte[] execute(String portal, int maxRows) {
    return message('E', portal, maxRows);
  }
}
