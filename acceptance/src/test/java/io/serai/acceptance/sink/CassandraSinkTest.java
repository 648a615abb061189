package io.serai.acceptance.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.cql.Row;
import io.serai.acceptance.CassandraServer;
import io.serai.acceptance.Leader;
import io.serai.acceptance.Relay;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.ssb.SsbData;
import io.serai.acceptance.ssb.SsbQuery;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.Result;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One class, so that Cassandra starts once. {@code -Dserai.long=true} also kills it. */
class CassandraSinkTest {
  private static final long SEED = Long.getLong("serai.seed", 1);
  private static final boolean IS_LONG = Boolean.getBoolean("serai.long");
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String SALES =
      """
      CREATE TABLE t (id int PRIMARY KEY, region text, day int, amount int);
      CREATE MATERIALIZED VIEW v AS TABLE t;
      INSERT INTO t VALUES (1, 'north', 1, 10), (2, 'north', 1, 20), (3, 'south', 2, NULL)""";

  private final CassandraServer server = CassandraServer.shared();
  private final Keyspace keyspace = new Keyspace();
  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder);
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void aStartableKeepsEveryFactUnderTheAdvisedKey() {
    try (Session session = warehouse.session()) {
      new SsbData(0.002).load(session);
    }
    SsbQuery.ALL.forEach(query -> run(query.sql()));
    run("CREATE STARTABLE wide FROM lineorder", "CREATE SINK wide FROM wide" + keyspace.sink(""));
    run("SYNC wide", "UPDATE customer SET c_region = 'ASIA' WHERE c_custkey < 5", "SYNC wide");
    assertThat(keyspace.count("wide WHERE c_region = 'ASIA' ALLOW FILTERING"))
        .isEqualTo(
            warehouse
                .execute("SELECT count(*) FROM wide WHERE c_region = 'ASIA'")
                .value(Long.class));
    assertThat(keyspace.key("wide"))
        .isEqualTo(
            "d_year; s_region c_region p_mfgr p_category p_brand1 lo_orderkey lo_linenumber");
    assertThat(keyspace.count("wide"))
        .isEqualTo(warehouse.execute("SELECT count(*) FROM lineorder").value(Long.class));
  }

  @Test
  void factsWithNoKeyOrNoDimensionAreAllKept() {
    run(
        """
        CREATE TABLE shop (id int PRIMARY KEY, region text, town text);
        CREATE TABLE sale (shop_id int REFERENCES shop, amount int);
        INSERT INTO shop VALUES (1, 'north', ''), (2, '', NULL);
        INSERT INTO sale VALUES (1, 5), (1, 5), (2, 5), (NULL, 5), (NULL, 5)""",
        "CREATE STARTABLE wide FROM sale WITH (partition = 'region', buckets = 'town')",
        "CREATE SINK wide FROM wide" + keyspace.sink(""));
    assertSynced("wide");
    assertThat(keyspace.key("wide")).isEqualTo("region; town serai_row");
    for (String change :
        List.of(
            "INSERT INTO sale VALUES (1, 5), (NULL, 5)",
            "UPDATE shop SET region = 'south' WHERE id = 1",
            "ALTER SINK wide PAUSE; INSERT INTO sale VALUES (2, 5); INSERT INTO sale VALUES (2, 5);"
                + " ALTER SINK wide RESUME",
            "DELETE FROM sale WHERE shop_id = 1; INSERT INTO sale VALUES (1, 5)",
            "CREATE OR REPLACE STARTABLE wide FROM sale WITH (partition = 'amount')",
            "ALTER TABLE shop ADD amount int DEFAULT 1",
            "ALTER SINK wide RELOAD")) {
      run(change);
      assertSynced("wide");
    }
  }

  @Test
  void aRowMovesWithItsKeyAndNullIsNoValue() {
    run(SALES, "CREATE SINK v FROM v" + keyspace.sink("partition = 'region', buckets = 'day'"));
    assertSynced("v");
    assertThat(keyspace.key("v")).isEqualTo("region; day id");
    run(
        "UPDATE t SET region = 'south' WHERE id = 1",
        "UPDATE t SET amount = NULL WHERE id = 2",
        "INSERT INTO t VALUES (4, NULL, NULL), (5, '', 0), (6, 'NULL', -2147483648), (7, 'x', NULL)");
    assertSynced("v");
    assertThat(keyspace.count("v WHERE region = 'south'")).isEqualTo(2);
    assertThat(keyspace.count("v WHERE region = 'NULL'")).isEqualTo(1);
    assertThat(keyspace.count("v WHERE region = 'x' AND day = blobAsInt(0x)")).isEqualTo(1);
    assertThat(keyspace.count("v WHERE day = 0 ALLOW FILTERING")).isEqualTo(1);
    run("UPDATE t SET region = nullif(coalesce(region, 'west'), ''), day = day + 1");
    assertSynced("v");
    run("ALTER TABLE t RENAME day TO week", "ALTER SINK v SET (partition = 'region, amount')");
    assertSynced("v");
    assertThat(keyspace.key("v")).matches("region amount; (day|week) id");
  }

  @Test
  void aValueThatLooksLikeNullInTheKeyLengthensTheKey() {
    run(
        SALES,
        "CREATE MATERIALIZED VIEW g AS SELECT amount, count(*) FROM t GROUP BY amount",
        "CREATE SINK g FROM g" + keyspace.sink(""));
    assertSynced("g");
    assertThat(keyspace.key("g")).isEqualTo("amount; ");
    run("INSERT INTO t VALUES (4, 'east', 1, -2147483648)");
    assertSynced("g");
    assertThat(keyspace.key("g")).isEqualTo("amount; serai_row");
    run("DELETE FROM t WHERE amount IS NULL");
    assertSynced("g");
  }

  @Test
  void everyTypeArrivesWholeInTheKeyAndOutsideIt() {
    run(
        """
        CREATE TYPE mood AS ENUM ('glad');
        CREATE TABLE t (id int PRIMARY KEY, b bool, s smallint, l bigint, n numeric, f real,
          d float8, c char(3), x text, y bytea, day date, tm time, ts timestamp, tz timestamptz,
          i interval, u uuid, j json, jb jsonb, a int[], m mood, o oid);
        INSERT INTO t VALUES (1, true, -2, 3000000000, 1.50, 0.1, 'NaN', 'ab', 'ä''; --', '\\x00ff',
          '1969-12-31', '23:59:59.000001', '1969-12-31 23:59:59.999', '2024-01-31 12:00+02',
          '1 mon 2 s', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a":  1}', '{"a":  1}', '{{1,NULL}}',
          'glad', 4000000000);
        INSERT INTO t (id, n, x, y, day, tm, ts, tz) VALUES
          (2, 'NaN', repeat('x', 70000), '', 'infinity', '24:00', '1969-12-31 23:59:59.999999',
           '-infinity'), (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
        CREATE MATERIALIZED VIEW v AS TABLE t""",
        "CREATE SINK plain FROM v" + keyspace.sink("table = 'plain'"),
        "CREATE SINK keyed FROM v"
            + keyspace.sink(
                "table = 'keyed', partition = 'b',"
                    + " buckets = 's, l, n, f, d, c, x, y, day, tm, ts, tz, i, u, j, jb, a, m, o'"),
        "SYNC plain; SYNC keyed");
    for (String table : List.of("plain", "keyed")) {
      Row first = row(table, 1);
      assertThat(List.of("b s l n f d c x y day tm ts tz i u j jb a m o".split(" ")))
          .map(first::getObject)
          .containsExactly(
              true,
              (short) -2,
              3_000_000_000L,
              new BigDecimal("1.50"),
              0.1f,
              Double.NaN,
              "ab ",
              "ä'; --",
              ByteBuffer.wrap(new byte[] {0, -1}),
              LocalDate.parse("1969-12-31"),
              LocalTime.parse("23:59:59.000001"),
              Instant.ofEpochMilli(-1),
              Instant.parse("2024-01-31T10:00:00Z"),
              "1 mon 00:00:02",
              UUID.fromString("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
              "{\"a\":  1}",
              "{\"a\": 1}",
              "{{1,NULL}}",
              "glad",
              4_000_000_000L);
      assertThat(exact(first)).isEmpty();
      assertThat(row(table, 2).getInstant("ts")).isEqualTo(Instant.ofEpochMilli(-1));
      assertThat(exact(row(table, 2)))
          .containsAllEntriesOf(
              Map.of(
                  "n", "NaN",
                  "day", "infinity",
                  "tm", "24:00:00",
                  "ts", "1969-12-31 23:59:59.999999",
                  "tz", "-infinity"));
    }
    assertThat(exact(row("keyed", 2)).get("x")).hasSize(70_000);
    assertThat(exact(row("keyed", 3)).values()).hasSize(20).containsOnly("NULL");
    assertThat(exact(row("plain", 3))).isEmpty();
    run("DELETE FROM t", "SYNC keyed");
    assertThat(keyspace.count("keyed")).isZero();
  }

  @Test
  void namesStayNames() {
    String odd = "\"a\"\" int); DROP TABLE t; -- ?\"";
    run(
        "CREATE TABLE t (\"select\" int PRIMARY KEY, " + odd + " text, \"Ä b\" int, \"ä b\" int)",
        "INSERT INTO t VALUES (1, 'x', 2, 3); CREATE MATERIALIZED VIEW v AS TABLE t",
        "CREATE SINK v FROM v" + keyspace.sink("buckets = '" + odd + "'"));
    assertSynced("v");
    assertRefused("CREATE SINK w FROM v" + keyspace.sink("table = 'a; b'"), "cannot use the table");
    assertRefused("CREATE SINK w FROM v" + keyspace.sink("partition = 'z'"), "named in partition");
  }

  @Test
  void itTakesNoTableFromOthersAndOutdoesTheirTimestamps() {
    run(SALES, "CREATE SINK v FROM v" + keyspace.sink(""), "SYNC v");
    assertRefused("CREATE SINK w FROM v" + keyspace.sink(""), "which another sink has");
    // What a Serai whose clock was years ahead would have left.
    String later = " USING TIMESTAMP 4000000000000000";
    keyspace.execute("INSERT INTO $.v (id, amount) VALUES (1, 99)" + later);
    String owner = keyspace.execute("SELECT sink FROM $.serai_sinks").get(0).getString(0);
    keyspace.execute(
        "UPDATE $.serai_sinks%s SET sink = '%s' WHERE table_name = 'v'".formatted(later, owner));
    run("UPDATE t SET amount = 11 WHERE id = 1");
    assertSynced("v");
    run("DROP SINK v");
    assertRefused("CREATE SINK v FROM v" + keyspace.sink(""), "which has other rows");
    run(
        "DELETE FROM t WHERE id = 2",
        "CREATE SINK v FROM v" + keyspace.sink("existing = 'replace'"));
    assertSynced("v");
    keyspace.execute("DROP TABLE $.v");
    run("INSERT INTO t VALUES (9)");
    assertSyncedAtLast("v");
  }

  @Test
  void aRowThatIsRefusedStopsTheSinkUntilItIsCorrected() {
    run(SALES, "CREATE SINK v FROM v" + keyspace.sink(""), "SYNC v");
    run("UPDATE t SET region = repeat('x', CASE id WHEN 1 THEN 17000000 ELSE 1 END)");
    assertRefused("SYNC v", "was refused");
    run("UPDATE t SET region = 'north'");
    assertSyncedAtLast("v");
  }

  @Test
  void itLogsInOverTlsAndShowsNoSecret() {
    String tls = "ssl_truststore = '%s', ssl_truststore_password = '%s'";
    String sink = keyspace.sink(tls.formatted(server.keyStore(), CassandraServer.STORE_PASSWORD));
    run(SALES, "CREATE SINK v FROM v" + sink);
    assertSynced("v");
    assertThat(warehouse.execute("SHOW CREATE SINK v").rows().toString())
        .contains("password = '********'")
        .doesNotContain("password = '" + CassandraServer.PASSWORD, CassandraServer.STORE_PASSWORD);
    assertRefused("ALTER SINK v SET (password = 'hidden')", "cannot log in");
    assertRefused("ALTER SINK v SET (ssl_truststore_password = 'hidden')", "cannot use TLS");
    assertRefused("ALTER SINK v SET (hosts = 'me:hidden@127.0.0.1')", "option hosts");
    assertRefused("ALTER SINK v SET (datacenter = 'elsewhere')", "cannot reach");
    assertRefused("CREATE SINK w FROM v" + keyspace.sink("ssl = true"), "cannot use TLS");
  }

  @Test
  void tablesFollowRandomChangesOfRowsAndColumns() {
    RandomEdits edits = new RandomEdits(SEED);
    Random random = new Random(SEED);
    RandomEdits.SETUP.forEach(this::run);
    for (String view : RandomEdits.VIEWS) {
      String key = view.equals("keyed") ? "partition = 'word', buckets = 'n'" : "";
      run("CREATE SINK " + view + " FROM " + view + keyspace.sink(key));
    }
    for (int step = 0; step < (IS_LONG ? 300 : 15); step++) {
      run(random.nextInt(4) == 0 ? edits.columns() : edits.rows());
      RandomEdits.VIEWS.forEach(this::assertSynced);
    }
  }

  @Test
  void aDeliveryThatAnOutageOrAKillCutsShortIsFinished() throws IOException {
    Fuse fuse = new Fuse();
    try (Relay proxy = new Relay(server.port(), () -> fuse, () -> Relay.Valve.OPEN);
        SeraiProcess serai = SeraiProcess.start(Map.of())) {
      serai.execute(
          """
          CREATE TABLE t (id int PRIMARY KEY, n int);
          INSERT INTO t SELECT g, g % 1000 FROM generate_series(1, 2000) g;
          CREATE MATERIALIZED VIEW bag AS SELECT n FROM t""",
          "CREATE SINK bag FROM bag" + keyspace.sink(proxy.port(), "partition = 'n'"), "SYNC bag");
      keyspace.execute("INSERT INTO $.bag (n, serai_row) VALUES (-1, 0x01)");
      for (boolean kills : List.of(false, true)) {
        fuse.blowAfter(30_000);
        serai.execute("UPDATE t SET n = n + 1000 WHERE id % 2 = 0 OR id > 1000");
        await().atMost(PATIENCE).until(fuse::isBlown);
        Row claim = keyspace.execute("SELECT * FROM $.serai_sinks").get(0);
        assertThat(claim.getLong("begun")).isGreaterThan(claim.getLong("delivery"));
        serai.execute("UPDATE t SET n = n - 1000 WHERE id % 4 = 0");
        if (kills) {
          serai.kill();
          serai.start();
        }
        fuse.mend();
        await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> serai.execute("SYNC bag"));
        // The added row shows that the table was not written anew.
        assertThat(keyspace.rows("bag"))
            .isEqualTo(
                serai
                    .query("SELECT '{n=' || n || '}' FROM (TABLE bag UNION ALL SELECT -1) b")
                    .stream()
                    .sorted()
                    .toList());
      }
      if (IS_LONG) {
        server.kill();
        serai.execute("DELETE FROM t WHERE id > 10");
        server.start();
        await().atMost(PATIENCE).ignoreExceptions().until(() -> keyspace.count("bag") == 11);
      }
    }
  }

  private void run(String... scripts) {
    List.of(scripts).forEach(warehouse::execute);
  }

  private void assertRefused(String sql, String message) {
    assertThatThrownBy(() -> run(sql))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            SeraiException.class,
            it -> assertThat(it.problem().toString()).doesNotContain("hidden"));
  }

  @Test
  void aLeaderThatWakesOverwritesNothing(@TempDir Path shared) {
    try (Leader old = new Leader(shared)) {
      old.run(SALES, "CREATE SINK v FROM v" + keyspace.sink(""), "SYNC v");
      assertThat(old.freezeAt("sink.Parcel", 2, "INSERT INTO t VALUES (4, 'a', 1, 1)", "SYNC v"))
          .isTrue();
      try (Leader successor = new Leader(shared)) {
        successor.run("DELETE FROM t WHERE id > 1", "SYNC v");
        old.close();
        assertThat(keyspace.count("v")).isEqualTo(1);
      }
    }
  }

  private void assertSyncedAtLast(String view) {
    await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> assertSynced(view));
  }

  /** The view, its sink and its table have one name. */
  private void assertSynced(String view) {
    run("SYNC " + view);
    Result rows = warehouse.execute("TABLE " + view);
    assertThat(keyspace.rows(view))
        .as("%s, with seed %d", view, SEED)
        .isEqualTo(rows.rows().stream().map(it -> text(rows, it.values())).sorted().toList());
  }

  private static String text(Result result, List<?> values) {
    Map<String, String> named = new TreeMap<>();
    IntStream.range(0, values.size())
        .forEach(i -> named.put(result.columns().get(i).name(), String.valueOf(values.get(i))));
    return named.toString();
  }

  private Row row(String table, int id) {
    return keyspace
        .execute("SELECT * FROM $." + table + " WHERE id = " + id + " ALLOW FILTERING")
        .get(0);
  }

  private static Map<String, String> exact(Row row) {
    return row.getMap("serai_exact", String.class, String.class);
  }
}
