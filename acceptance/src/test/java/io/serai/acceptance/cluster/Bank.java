package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableMap;
import io.serai.acceptance.Cluster;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * A PostgreSQL source with views, a sink and a local table on a cluster. Each transaction of
 * pgbench adds one amount to an account, a teller and the history, so all totals agree in any real
 * state.
 */
final class Bank {
  private static final String TABLES =
      """
      CREATE TABLE account (id int PRIMARY KEY, teller int, balance int);
      CREATE TABLE teller (id int PRIMARY KEY, boss int, balance int);
      CREATE TABLE history (account int, amount int);
      INSERT INTO account SELECT i, 1 + i % 30, 0 FROM generate_series(1, 2000) i;
      INSERT INTO teller SELECT i, i / 2, 0 FROM generate_series(1, 30) i""";

  private static final String TRANSACTION =
      """
      \\set account random(1, 2000)
      \\set teller random(2, 30)
      \\set boss random(1, :teller - 1)
      \\set amount random(-5000, 5000)
      BEGIN;
      UPDATE account SET balance = balance + :amount, teller = :teller WHERE id = :account;
      UPDATE teller SET balance = balance + :amount, boss = :boss WHERE id = :teller;
      INSERT INTO history (account, amount) VALUES (:account, :amount);
      COMMIT;
      """;

  /** In the order in which they are made, here and at the source. The @ is the source's schema. */
  private static final Map<String, String> VIEWS =
      ImmutableMap.of(
          "by_teller",
          """
          SELECT t.id, t.boss, count(*) AS accounts, sum(a.balance) AS total, max(a.balance)
          FROM @account a JOIN @teller t ON t.id = a.teller GROUP BY t.id, t.boss""",
          "by_boss",
          "SELECT boss, sum(total) AS total FROM by_teller GROUP BY boss",
          "by_account",
          """
          SELECT a.id, count(h.amount), coalesce(sum(h.amount), 0) AS total
          FROM @account a LEFT JOIN @history h ON h.account = a.id GROUP BY a.id""",
          "staff",
          """
          WITH RECURSIVE under (id, depth, total) AS (
            SELECT id, 0, balance FROM @teller WHERE boss = 0
            UNION ALL
            SELECT t.id, depth + 1, t.balance FROM under u JOIN @teller t ON t.boss = u.id)
          SELECT * FROM under""");

  private static final String TOTALS =
      """
      SELECT (SELECT sum(balance) FROM bank.account), (SELECT sum(total) FROM by_teller),
        (SELECT sum(total) FROM by_boss), (SELECT sum(total) FROM by_account),
        (SELECT sum(total) FROM staff), (SELECT count(*) FROM entry), (SELECT sum(n) FROM ledger)""";

  private final PostgresServer postgres = PostgresServer.shared();
  private final String source = postgres.createDatabase("bank");
  private final String target = postgres.createDatabase("reports");
  private final Cluster cluster;
  private final AtomicInteger lastEntry = new AtomicInteger();
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

  /** What befalls the cluster while it is under load. */
  interface Trouble {
    void befall(Load load) throws Exception;
  }

  /** Sets all up through a follower. The function says how members reach a database's URL. */
  Bank(Cluster cluster, UnaryOperator<String> reach) {
    this.cluster = cluster;
    SeraiProcess follower = cluster.follower();
    postgres.execute(source, TABLES);
    follower.execute(
        "CREATE SOURCE bank TYPE postgres WITH (url = '%s', username = 'postgres')"
            .formatted(reach.apply(postgres.url(source))),
        "SYNC",
        "CREATE TABLE entry (id integer)",
        "CREATE MATERIALIZED VIEW ledger AS SELECT id % 10 AS digit, count(*) AS n FROM entry GROUP BY 1");
    VIEWS.forEach(
        (name, query) -> {
          postgres.execute(source, "CREATE VIEW " + name + " AS " + query.replace("@", ""));
          follower.execute(
              "CREATE MATERIALIZED VIEW " + name + " AS " + query.replace("@", "bank."));
        });
    follower.execute(
        "CREATE SINK report FROM by_teller TYPE jdbc WITH (url = '%s', username = 'postgres', interval = '500 ms')"
            .formatted(reach.apply(postgres.url(target))),
        "SYNC report");
  }

  /** Then all members must be back and serve, and all must be as PostgreSQL has it. */
  void endure(Trouble trouble) throws Exception {
    Process pgbench = startPgbench();
    try (Load load = new Load(this, cluster.members())) {
      load.awaitServed(cluster.members());
      trouble.befall(load);
      cluster.leader();
      load.awaitServed(cluster.members());
      assertThat(pgbench.isAlive()).as("no statement of pgbench has failed").isTrue();
    } catch (Exception | AssertionError failure) {
      throw new AssertionError(failure + "\n" + cluster.logs(), failure);
    } finally {
      pgbench.destroy();
      pgbench.onExit().join();
    }
    assertAsPostgres(cluster.follower());
  }

  void atSource(String sql) {
    postgres.execute(source, sql);
  }

  /** The table has no key, so a row that is written twice shows. */
  void writeEntry(Connection serai) throws SQLException {
    int id = lastEntry.incrementAndGet();
    try (PreparedStatement insert = serai.prepareStatement("INSERT INTO entry VALUES (?)")) {
      insert.setInt(1, id);
      insert.executeUpdate();
    }
    acknowledged.add(Integer.toString(id));
  }

  void assertOneSnapshot(Connection serai) throws SQLException {
    int written = acknowledged.size();
    List<String> totals = List.of(SeraiProcess.query(serai, TOTALS).get(0).split("\\|", -1));
    assertThat(totals.subList(0, 5)).as("the bank's totals").containsOnly(totals.get(0));
    assertThat(totals.get(6)).as("the ledger's entries").isEqualTo(totals.get(5));
    assertThat(Integer.parseInt(totals.get(5))).as("entries").isGreaterThanOrEqualTo(written);
  }

  void assertAsPostgres(SeraiProcess serai) throws SQLException {
    try (Connection atSource = postgres.connect(source);
        Connection atTarget = postgres.connect(target)) {
      String clients =
          "SELECT 1 FROM pg_stat_activity WHERE application_name = 'pgbench' AND datname = current_database()";
      await().atMost(Load.PATIENCE).until(() -> SeraiProcess.query(atSource, clients).isEmpty());
      serai.execute("SYNC bank", "SYNC report");
      for (String view : VIEWS.keySet()) {
        assertThat(serai.query("TABLE " + view + " ORDER BY 1"))
            .as(view)
            .isEqualTo(SeraiProcess.query(atSource, "TABLE " + view + " ORDER BY 1"));
      }
      assertThat(SeraiProcess.query(atTarget, "TABLE by_teller ORDER BY 1"))
          .as("the sink")
          .isEqualTo(SeraiProcess.query(atSource, "TABLE by_teller ORDER BY 1"));
    }
    assertThat(serai.query("TABLE entry")).doesNotHaveDuplicates().containsAll(acknowledged);
  }

  /** Frees the source's slot. The members must have ended. */
  void abandon() {
    postgres.execute(
        source,
        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database() AND NOT active");
  }

  private Process startPgbench() throws IOException {
    Process pgbench =
        postgres
            .client(
                "pgbench",
                source,
                "--no-vacuum",
                "--client=2",
                "--rate=100",
                "--time=3600",
                "--file=-")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream script = pgbench.getOutputStream()) {
      script.write(TRANSACTION.getBytes(StandardCharsets.UTF_8));
    }
    return pgbench;
  }
}
