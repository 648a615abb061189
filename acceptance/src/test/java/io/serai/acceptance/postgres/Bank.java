package io.serai.acceptance.postgres;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.core.remote.Keep;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Accounts and branches on one server, their owners on another, and regions in Serai. Money only
 * moves, so in every real state each view's first column adds up to {@link #MONEY}. Each write
 * raises a row's {@code moves}, so no two states of a table have the same sum of those.
 */
final class Bank implements AutoCloseable {
  static final long MONEY = 40_000;

  static final Map<String, String> VIEWS =
      Map.of(
          "total",
          "SELECT sum(balance) AS balance, sum(moves) AS account_moves FROM account",
          "by_branch",
          """
          SELECT sum(balance) AS balance, city, sum(a.moves) AS account_moves
          FROM account a JOIN branch b ON b.id = a.branch GROUP BY city""",
          "by_owner",
          """
          SELECT coalesce(sum(balance), 0) AS balance, o.id, o.moves AS owner_moves,
            r.moves AS region_moves, sum(a.moves) AS account_moves
          FROM owner o JOIN region r ON r.id = o.region LEFT JOIN account a ON a.owner = o.id
          GROUP BY o.id, o.moves, r.moves""",
          "unchanging",
          "SELECT sum(balance) AS balance, count(*) FROM account a JOIN owner o ON o.id = a.owner",
          "owners",
          "SELECT 40000 AS balance, sum(moves) AS owner_moves FROM owner");

  final Mirroring accounts;
  final Mirroring owners;
  private final SeraiProcess server;
  private final String schema;
  private final Random random = new Random(1);
  private final List<Repeating> writers = new ArrayList<>();
  private Connection serai;

  Bank(SeraiProcess server, Keep ofAccounts, Keep ofOwners) throws SQLException {
    this.server = server;
    accounts = new Mirroring(server, PostgresServer.second());
    owners = new Mirroring(server, PostgresServer.shared());
    schema = accounts.name + "_bank";
    accounts.write(
        """
        CREATE TABLE account (id int PRIMARY KEY, owner int, branch int, balance int, moves int);
        CREATE TABLE branch (id int PRIMARY KEY, city int);
        INSERT INTO account SELECT i, i % 10, i % 5, 1000, 0 FROM generate_series(0, 39) i;
        INSERT INTO branch SELECT i, i % 3 FROM generate_series(0, 4) i""");
    owners.write(
        """
        CREATE TABLE owner (id int PRIMARY KEY, region int, moves int);
        INSERT INTO owner SELECT i, i % 3, 0 FROM generate_series(0, 9) i""");
    accounts.attach("keep = '" + ofAccounts + "'");
    owners.attach("keep = '" + ofOwners + "'");
    server.execute("CREATE SCHEMA " + schema);
    serai = connect();
    execute("CREATE TABLE region (id int PRIMARY KEY, moves int)");
    execute("INSERT INTO region VALUES (0, 0), (1, 0), (2, 0)");
    for (Map.Entry<String, String> view : VIEWS.entrySet()) {
      execute("CREATE MATERIALIZED VIEW " + view.getKey() + " AS " + view.getValue());
    }
    assertViews();
  }

  /** Another session, in which a query reads what it names. Its limit only ends a hang. */
  Connection connect() throws SQLException {
    Connection connection = server.connect();
    Mirroring.run(
        connection,
        "SET search_path = %s, %s, %s; SET answer_from_views = off; SET statement_timeout = '60s'"
            .formatted(schema, accounts.name, owners.name));
    return connection;
  }

  /** Starts Serai after it was killed. */
  void restart() throws SQLException {
    server.start();
    accounts.reconnect();
    owners.reconnect();
    serai.close();
    serai = connect();
  }

  /** Returns the notices. */
  List<String> execute(String sql) throws SQLException {
    return Mirroring.run(serai, sql);
  }

  List<String> query(String sql) throws SQLException {
    return SeraiProcess.query(serai, sql);
  }

  /** A view's row of SHOW VIEWS. */
  String status(String view) throws SQLException {
    return query("SHOW VIEWS").stream()
        .filter(row -> row.startsWith(schema + "|" + view + "|"))
        .findFirst()
        .orElseThrow();
  }

  void startWritingAtSources() throws SQLException {
    writers.add(new Repeating(accounts.postgres.connect(accounts.database), this::transfer));
    writers.add(new Repeating(accounts.postgres.connect(accounts.database), this::transfer));
    writers.add(new Repeating(owners.postgres.connect(owners.database), this::relocation));
  }

  void startWritingInSerai() throws SQLException {
    writers.add(new Repeating(connect(), () -> "UPDATE region SET moves = moves + 1"));
  }

  void stopWriting() {
    writers.forEach(Repeating::close);
    writers.clear();
  }

  /** Its rows are locked in one order, so that two transfers never deadlock. */
  String transfer() {
    int from = random.nextInt(39);
    return """
        UPDATE account SET balance = balance - %1$d, owner = %2$d, moves = moves + 1 WHERE id = %3$d;
        UPDATE account SET balance = balance + %1$d, branch = %4$d, moves = moves + 1 WHERE id = %5$d;
        UPDATE branch SET city = (city + 1) %% 3 WHERE id = %6$d"""
        .formatted(
            random.nextInt(-99, 100),
            random.nextInt(10),
            from,
            random.nextInt(5),
            random.nextInt(from + 1, 40),
            random.nextInt(10));
  }

  String relocation() {
    return "UPDATE owner SET region = %d, moves = moves + 1 WHERE id = %d"
        .formatted(random.nextInt(3), random.nextInt(10));
  }

  void assertMoneyIsWhole() throws SQLException {
    for (String view : VIEWS.keySet()) {
      assertThat(query("SELECT sum(balance) FROM " + view)).as(view).containsExactly("" + MONEY);
    }
  }

  /** The subscriber reaches the view's rows, and no timestamp on the way made or lost money. */
  void assertSawOnlyRealStates(Subscriber subscriber, String view) throws SQLException {
    subscriber.awaitContents(query("TABLE " + view));
    List<Long> gains =
        List.copyOf(
            subscriber.changes().stream()
                .collect(
                    groupingBy(
                        Subscriber.Change::timestamp,
                        LinkedHashMap::new,
                        summingLong(it -> it.weight() * Long.parseLong(it.values().get(0)))))
                .values());
    assertThat(gains.get(0)).as("the snapshot of " + view).isEqualTo(MONEY);
    assertThat(gains.subList(1, gains.size())).as(view).containsOnly(0L);
  }

  /** Syncs, and compares each view with what PostgreSQL makes of all the rows. */
  void assertViews() throws SQLException {
    accounts.sync();
    owners.sync();
    String elsewhere =
        "WITH owner (id, region, moves) AS (%s), region (id, moves) AS (%s) "
            .formatted(values(owners.atSource("TABLE owner")), values(query("TABLE region")));
    for (Map.Entry<String, String> view : VIEWS.entrySet()) {
      assertThat(query("TABLE " + view.getKey()))
          .as(view.getKey())
          .containsExactlyInAnyOrderElementsOf(accounts.atSource(elsewhere + view.getValue()));
    }
  }

  @Override
  public void close() throws SQLException {
    try (accounts;
        owners;
        Connection last = serai) {
      stopWriting();
      Mirroring.run(last, "ROLLBACK; DROP SCHEMA " + schema + " CASCADE");
    }
  }

  private static String values(List<String> rows) {
    return "VALUES (" + String.join("), (", rows).replace('|', ',') + ")";
  }
}
