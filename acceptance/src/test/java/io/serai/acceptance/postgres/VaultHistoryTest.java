package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A vault's history against PostgreSQL's own rows after each of many random transactions: live, in
 * a backlog, behind a table that must be read, and through kills.
 */
class VaultHistoryTest {
  private static final int ROUNDS = Boolean.getBoolean("serai.long") ? 30 : 3;
  private static final int TRANSACTIONS = 60;

  /** Rows as the source has them, and the vault's rows with the times for which they hold. */
  private record Subject(String atSource, String inVault) {
    static Subject table(String name, String columns) {
      return new Subject(
          "SELECT " + columns + " FROM " + name,
          "SELECT " + columns + ", valid_from, valid_to FROM dv.dim_" + name);
    }

    /** A link's periods, from its tracking satellite and its two hubs. */
    static Subject link(String atSource, String name, String from, String to, String keys) {
      return new Subject(
          atSource,
          """
          SELECT %4$s, valid_from, valid_to FROM (
            SELECT %1$s_hk, is_deleted, load_ts AS valid_from,
              lead(load_ts, 1, 'infinity') OVER (PARTITION BY %1$s_hk ORDER BY load_ts) AS valid_to
            FROM dv.tsat_%1$s) t JOIN dv.link_%1$s USING (%1$s_hk)
            JOIN dv.hub_%2$s x USING (%2$s_hk) JOIN dv.hub_%3$s y USING (%3$s_hk)
          WHERE NOT is_deleted"""
              .formatted(name, from, to, keys));
    }
  }

  private static final List<Subject> SUBJECTS =
      List.of(
          Subject.table("client", "id, name, score, twice"),
          Subject.table("code", "a, b, v"),
          Subject.table("sale", "id, client, a, b, v"),
          Subject.table("favourite", "client, sale, v"),
          Subject.table("person", "id, mail, boss"),
          Subject.table("visit", "k, v, client"),
          Subject.link(
              "SELECT id, a, b FROM sale WHERE (a, b) IS NOT NULL",
              "sale_code",
              "sale",
              "code",
              "x.id, y.a, y.b"),
          Subject.link(
              "SELECT k, client FROM visit WHERE client IS NOT NULL",
              "visit_client",
              "visit",
              "client",
              "x.k, y.id AS client"));

  /** For each subject, its rows after each transaction, which start with that one's number. */
  private final Map<Subject, List<String>> expected = new HashMap<>();

  /** By its key, each client's values when it was last seen. */
  private final Map<String, String> lastValues = new HashMap<>();

  private Set<String> lastKeys = Set.of();
  private int versions;
  private int comingsAndGoings;

  @Test
  void everyTransactionIsRecordedOnce() throws SQLException {
    RandomShop shop = new RandomShop(Long.getLong("serai.seed", 1));
    try (SeraiProcess server = SeraiProcess.start(Map.of());
        Mirroring source = new Mirroring(server, PostgresServer.shared());
        Connection writer = source.postgres.connect(source.database)) {
      source.write(RandomShop.TABLES);
      Mirroring.run(writer, "SET session_replication_role = replica");
      for (int i = 0; i < TRANSACTIONS; i++) {
        Mirroring.run(writer, shop.transaction());
      }
      source.attach();
      source.serai(
          "CREATE VAULT dv FROM @ WITH (business_keys = '" + RandomShop.BUSINESS_KEYS + "')");
      observe(writer);
      for (int round = 0; round < ROUNDS; round++) {
        if (round % 3 == 1) {
          source.pause();
          source.write("CREATE TABLE copied_" + round + " AS SELECT 1 AS id");
        }
        for (int i = 0; i < TRANSACTIONS; i++) {
          Mirroring.run(writer, shop.transaction());
          if (round % 3 == 2 && i == TRANSACTIONS / 2) {
            server.kill();
          } else if (round % 3 == 1 && i == TRANSACTIONS / 2) {
            source.write("ALTER TABLE client ADD note_" + round + " text DEFAULT 'none'");
          }
          observe(writer);
        }
        if (round % 3 == 1) {
          source.resume();
        } else if (round % 3 == 2) {
          server.start();
          source.reconnect();
          source.sync();
          source.serai("ALTER SOURCE @ RELOAD TABLE client");
        }
        source.sync();
        assertHistory(source);
      }
    }
  }

  private void observe(Connection writer) throws SQLException {
    for (Subject subject : SUBJECTS) {
      expected
          .computeIfAbsent(subject, unused -> new ArrayList<>())
          .addAll(
              SeraiProcess.query(
                  writer, "SELECT n, r.* FROM tick, (" + subject.atSource() + ") r"));
    }
    Set<String> keys = new HashSet<>();
    for (String row : SeraiProcess.query(writer, "SELECT id, name, score FROM client")) {
      String key = row.substring(0, row.indexOf('|'));
      keys.add(key);
      versions += row.equals(lastValues.put(key, row)) ? 0 : 1;
    }
    comingsAndGoings += Sets.symmetricDifference(keys, lastKeys).size();
    lastKeys = keys;
  }

  private void assertHistory(Mirroring source) throws SQLException {
    for (Subject subject : SUBJECTS) {
      List<String> actual =
          source
              .query(
                  """
                  SELECT n, r.* FROM dv.sat_tick t, (%s) r
                  WHERE valid_from <= t.load_ts AND t.load_ts < valid_to"""
                      .formatted(subject.inVault()))
              .stream()
              .map(row -> row.replaceFirst("(\\|[^|]*){2}$", ""))
              .sorted()
              .toList();
      assertThat(actual)
          .as(subject.atSource())
          .isNotEmpty()
          .isEqualTo(expected.get(subject).stream().sorted().toList());
    }
    assertThat(source.query("SELECT count(*) FROM dv.sat_client")).containsExactly("" + versions);
    assertThat(source.query("SELECT count(*) FROM dv.tsat_client"))
        .containsExactly("" + comingsAndGoings);
  }
}
