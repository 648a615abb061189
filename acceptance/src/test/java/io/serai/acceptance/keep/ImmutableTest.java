package io.serai.acceptance.keep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Auxiliary views that leave out the rows which a foreign key says can never join. */
class ImmutableTest {
  private static final String QUERY =
      """
      SELECT s.id, l.item, sum(l.price) AS total, count(*) AS lines
      FROM %1$s.store s JOIN %1$s.sale a ON a.store = s.id JOIN %1$s.line l ON l.sale = a.id
      WHERE s.state = 'CA' AND a.year = 1996 GROUP BY 1, 2
      """;

  private final PostgresServer postgres = PostgresServer.shared();
  private final SeraiProcess serai = SeraiProcess.shared();
  private final String name = postgres.createDatabase("immutable");
  private final String view = name + "_view";

  @BeforeEach
  void createView() {
    atSource(
        """
        CREATE TABLE store (id int PRIMARY KEY, state text);
        CREATE TABLE sale (id bigint PRIMARY KEY, store int REFERENCES store, year int);
        CREATE TABLE line (id serial PRIMARY KEY, sale int REFERENCES sale ON DELETE CASCADE,
                           item int, price numeric(8,2));
        INSERT INTO store SELECT g, CASE WHEN g <= 2 THEN 'CA' ELSE 'NV' END FROM generate_series(1, 10) g;
        INSERT INTO sale SELECT g, 1 + g % 10, 1994 + g % 3 FROM generate_series(1, 3000) g;
        INSERT INTO line (sale, item, price) SELECT 1 + g % 3000, g % 7, g / 7.0 FROM generate_series(1, 20000) g
        """);
    serai.execute(
        "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = '%s', keep = 'auxiliary')"
            .formatted(name, postgres.url(name), PostgresServer.USER),
        create(view, "WITH (immutable = 'store.state, sale.year, %s.sale.store')".formatted(name)));
    assertExact(0);
  }

  @AfterEach
  void dropSource() {
    serai.execute("DROP SOURCE " + name + " CASCADE");
  }

  @Test
  void storesLessAndFollowsAllThatKeepsThePromise() {
    assertThat(String.join("\n", serai.query("EXPLAIN MAINTENANCE " + view)))
        .contains("that join the kept rows of " + name + ".sale")
        .contains("that join the kept rows of " + name + ".store");
    serai.execute(create(name + "_plain", ""), "SYNC " + name, "CHECKPOINT");
    assertThat(keptBytes(view) * 3).isLessThan(keptBytes(name + "_plain"));

    Random random = new Random(1);
    for (int sale = 3001; sale < 3020; sale++) {
      atSource(
          """
          BEGIN;
          INSERT INTO sale VALUES (%1$d, %2$d, %3$d);
          INSERT INTO line (sale, item, price) VALUES (%1$d, 1, 1.5), (%4$d, 2, 2.5), (NULL, 3, 4);
          UPDATE line SET sale = %1$d, price = price + 1 WHERE id %% 500 = %5$d;
          DELETE FROM sale WHERE id BETWEEN %6$d AND %6$d + 40;
          COMMIT
          """
              .formatted(
                  sale,
                  1 + random.nextInt(3),
                  1995 + random.nextInt(2),
                  1 + random.nextInt(1000),
                  random.nextInt(500),
                  1001 + random.nextInt(1900)));
      assertExact(0);
    }
    atSource("ALTER TABLE sale RENAME year TO fiscal; ALTER TABLE sale RENAME fiscal TO year");
    atSource("TRUNCATE line, sale");
    assertExact(0);
  }

  @Test
  void aColumnThatChangesAnywayFillsTheViewAgain() {
    atSource("UPDATE sale SET year = 1996 WHERE store = 1");
    assertExact(1);
    atSource("UPDATE sale SET year = 1990 WHERE store = 1");
    assertExact(2);
    atSource("UPDATE store SET state = 'CA' WHERE id = 5");
    assertExact(4);
  }

  @Test
  void aBrokenKeyFillsTheViewAgain() {
    atSource(
        "SET session_replication_role = replica;"
            + " INSERT INTO line (sale, item, price) VALUES (9000, 99, 1)");
    assertExact(0);
    atSource("INSERT INTO sale VALUES (9000, 1, 1996)");
    assertExact(1);
  }

  @Test
  void aDroppedKeyFillsTheViewAgain() {
    atSource("ALTER TABLE line DROP CONSTRAINT line_sale_fkey");
    assertExact(1);
    atSource(
        "INSERT INTO line (sale, item, price) VALUES (9000, 99, 1)",
        "INSERT INTO sale VALUES (9000, 1, 1996)");
    assertExact(1);
  }

  @Test
  void refusesANameThatTheViewDoesNotRead() {
    assertThatThrownBy(() -> serai.execute(create("refused", "WITH (immutable = 'sale.yaer')")))
        .hasStackTraceContaining("names sale.yaer, which the view does not read");
    assertThatThrownBy(() -> serai.execute(create("refused", "WITH (immutable = 'sale.year;')")))
        .hasStackTraceContaining("invalid value for option \"immutable\"");
  }

  private String create(String viewName, String options) {
    return "CREATE MATERIALIZED VIEW %s %s AS %s"
        .formatted(viewName, options, QUERY.formatted(name));
  }

  private void atSource(String... scripts) {
    postgres.execute(name, scripts);
  }

  private long keptBytes(String viewName) {
    try (Connection connection = serai.connect();
        var views = connection.createStatement().executeQuery("SHOW VIEWS")) {
      while (views.next()) {
        if (views.getString("name").endsWith(viewName)) {
          return views.getLong("kept_bytes");
        }
      }
      throw new AssertionError("there is no view " + viewName);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private void assertExact(int refills) {
    serai.execute("SYNC " + name);
    List<String> expected;
    try (Connection source = postgres.connect(name)) {
      expected = SeraiProcess.query(source, QUERY.formatted("public"));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    assertThat(serai.query("TABLE " + view)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(
            serai.query(
                "SELECT origin FROM repository.load_audit WHERE origin LIKE 'refill for %"
                    + view
                    + "%'"))
        .hasSize(refills);
  }
}
