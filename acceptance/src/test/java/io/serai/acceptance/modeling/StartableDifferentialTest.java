package io.serai.acceptance.modeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Makes seeded random changes at a PostgreSQL source, and after each commit compares Startables,
 * and the queries that they answer, with what PostgreSQL gives. Keys dangle, since it checks none.
 */
class StartableDifferentialTest {
  private static final boolean IS_LONG = Boolean.getBoolean("serai.long");
  private static final int COMMITS = IS_LONG ? 1000 : 10;

  private static final String TABLES =
      """
      CREATE TABLE region (code char(3) UNIQUE, title text);
      CREATE TABLE store (sid int PRIMARY KEY, title text, region char(3) REFERENCES region (code));
      CREATE TABLE part (kind numeric, no int, weight float8, PRIMARY KEY (kind, no),
        twice int GENERATED ALWAYS AS (no * 2) STORED);
      CREATE TABLE sale (id int PRIMARY KEY, seller bigint REFERENCES store,
        buyer int REFERENCES store, k numeric, n int, FOREIGN KEY (k, n) REFERENCES part,
        undoes int REFERENCES sale, amount int, doubled int GENERATED ALWAYS AS (amount * 2) STORED);
      CREATE TABLE visit (shop int REFERENCES store, guests int)""";

  private static final String SALES =
      """
      SELECT sale.*, s.*, sr.*, b.*, br.*, part.*, u.* FROM sale
      LEFT JOIN store s ON s.sid = seller LEFT JOIN region sr ON sr.code = s.region
      LEFT JOIN store b ON b.sid = buyer LEFT JOIN region br ON br.code = b.region
      LEFT JOIN part ON kind = k AND no = n LEFT JOIN sale u ON u.id = sale.undoes""";

  private static final String VISITS =
      "SELECT * FROM visit LEFT JOIN store ON sid = shop LEFT JOIN region ON code = region";

  private static final List<String> QUERIES =
      List.of(
          SALES,
          VISITS,
          "SELECT title, sum(doubled) FROM sale, store WHERE buyer = sid GROUP BY 1",
          "SELECT id, s.title, b.title FROM store s, sale, store b"
              + " WHERE s.sid = seller AND b.sid = buyer",
          "SELECT r.title, count(*) FROM sale JOIN store ON sid = seller"
              + " LEFT JOIN region r ON code = region GROUP BY 1",
          "SELECT id, twice, weight FROM sale LEFT JOIN part ON kind = k AND no = n AND amount > 3",
          "SELECT a.id, u.doubled FROM sale u JOIN sale a ON a.undoes = u.id",
          "SELECT guests, r.title FROM visit JOIN store ON sid = shop JOIN region r ON code = region");

  /** Each {@code ?} is a small number, and each {@code ~} is that or NULL. */
  private static final List<String> CHANGES =
      List.of(
          "INSERT INTO sale VALUES (? * 9 + ?, ~, ~, ~ % 2 * 1.0, ~, ~, ~) ON CONFLICT DO NOTHING",
          "INSERT INTO sale VALUES (? * 9 + ?, ?, ?, ? % 2, ?, ?, ?) ON CONFLICT DO NOTHING",
          "UPDATE sale SET seller = ~, amount = ~ WHERE id % 9 = ?",
          "UPDATE sale SET undoes = ~, n = ~ WHERE buyer = ?",
          "DELETE FROM sale WHERE id % 11 = ?",
          "INSERT INTO visit SELECT ~, ? % 2 FROM generate_series(1, ? % 3 + 1)",
          "DELETE FROM visit WHERE ctid = (SELECT min(ctid) FROM visit WHERE shop = ?)",
          "INSERT INTO store VALUES (?, 'the store ' || ~, 'r' || ~) ON CONFLICT (sid)"
              + " DO UPDATE SET title = excluded.title, region = excluded.region",
          "UPDATE store SET sid = sid # 1 WHERE sid = ? AND sid # 1 NOT IN (SELECT sid FROM store)",
          "DELETE FROM store WHERE sid = ?",
          "INSERT INTO region VALUES ('r' || ~, 'the region ' || ~) ON CONFLICT (code)"
              + " DO UPDATE SET title = excluded.title",
          "DELETE FROM region WHERE code = 'r' || ?",
          "INSERT INTO part VALUES (? % 2 * 1.00, ?, ~) ON CONFLICT (kind, no)"
              + " DO UPDATE SET weight = excluded.weight",
          "DELETE FROM part WHERE no = ?");

  private static final List<String> UPHEAVALS =
      List.of(
          "ALTER TABLE store ADD rank int DEFAULT 3",
          "ALTER TABLE store RENAME rank TO grade",
          "ALTER TABLE store ALTER grade TYPE text USING 'grade ' || sid",
          "ALTER TABLE store DROP grade",
          "TRUNCATE visit");

  private final Random random = new Random(Long.getLong("serai.seed", 1));

  @Test
  void agreesWithPostgres() throws SQLException {
    PostgresServer server = PostgresServer.shared();
    String database = server.createDatabase("startable");
    try (SeraiProcess serai = SeraiProcess.start(Map.of());
        Connection postgres = server.connect(database);
        Statement source = postgres.createStatement()) {
      source.execute(TABLES + "; SET session_replication_role = replica");
      source.execute(changes(300));
      serai.execute(
          "CREATE SOURCE shop TYPE postgres WITH (url = '%s', username = 'postgres')"
              .formatted(server.url(database)),
          "CREATE STARTABLE sales FROM shop.sale WITH (partition = 'amount', buckets = 'weight')",
          "CREATE STARTABLE visits FROM shop.visit WITH (partition = 'code')",
          "CREATE MATERIALIZED VIEW guests AS SELECT code, sum(guests) FROM visits GROUP BY 1");
      for (int round = 0; round < 2; round++) {
        try (Connection warehouse = serai.connect()) {
          SeraiProcess.query(warehouse, "SELECT set_config('search_path', 'shop, public', false)");
          for (int commit = 0; commit < COMMITS; commit++) {
            boolean reshapes = commit % 2 == 1;
            String sql =
                changes(1 + random.nextInt(6))
                    + (reshapes ? UPHEAVALS.get(commit / 2 % UPHEAVALS.size()) : "");
            source.execute(sql);
            serai.execute("SYNC");
            compare(warehouse, postgres, sql);
          }
        }
        if (round == 0) {
          source.execute(changes(5));
          serai.kill();
          serai.start();
        }
      }
      assertThatThrownBy(() -> serai.execute("ALTER SOURCE shop SET (keep = 'nothing')"))
          .hasMessageContaining("needs the copies of its tables");
      suspendsAndResumes(serai, source);
      serai.execute("DROP SOURCE shop CASCADE");
    }
  }

  private static void suspendsAndResumes(SeraiProcess serai, Statement source) throws SQLException {
    source.execute("INSERT INTO visit VALUES (1, 1); ALTER TABLE visit DROP shop");
    serai.execute("SYNC");
    assertThat(serai.query("SHOW STARTABLES").get(1)).contains("suspended");
    assertThat(serai.query("SELECT count(*) FROM shop.visit")).containsExactly("1");
    if (IS_LONG) {
      serai.restart();
    }
    source.execute("ALTER TABLE visit ADD shop int DEFAULT 2");
    serai.execute("SYNC");
    assertThat(serai.query("SELECT shop, guests FROM visits")).hasSize(1);
    assertThat(serai.query("VERIFY visits")).isEmpty();
  }

  private static void compare(Connection warehouse, Connection postgres, String change)
      throws SQLException {
    assertThat(rows(warehouse, "TABLE sales")).as(change).isEqualTo(rows(postgres, SALES));
    assertThat(rows(warehouse, "TABLE visits")).as(change).isEqualTo(rows(postgres, VISITS));
    assertThat(rows(warehouse, "VERIFY guests")).as(change).isEmpty();
    for (String query : QUERIES) {
      assertThat(rows(warehouse, query)).as(query).isEqualTo(rows(postgres, query));
      assertThat(rows(warehouse, "EXPLAIN " + query))
          .as(query)
          .anyMatch(it -> it.contains("startable"));
    }
  }

  private static List<String> rows(Connection connection, String query) throws SQLException {
    return SeraiProcess.query(connection, query).stream().sorted().toList();
  }

  private String changes(int count) {
    StringBuilder sql = new StringBuilder();
    for (int i = 0; i < count; i++) {
      for (char next : CHANGES.get(random.nextInt(CHANGES.size())).toCharArray()) {
        if (next == '~' && random.nextInt(5) == 0) {
          sql.append("NULL::int");
        } else {
          sql.append(next == '?' || next == '~' ? String.valueOf(random.nextInt(6)) : next);
        }
      }
      sql.append(";\n");
    }
    return sql.toString();
  }
}
