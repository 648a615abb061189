package io.serai.acceptance.vault.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.routes.yaml.RouteFolder;
import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The exported DDL and routes, against a real PostgreSQL. */
class OutsideVaultTest {
  private final PostgresServer postgres = PostgresServer.shared();
  private final String database = postgres.createDatabase("vault");
  @AutoClose private final Connection connection;

  OutsideVaultTest() throws SQLException {
    connection = postgres.connect(database);
    outside("SELECT set_config('TimeZone', 'UTC', false)");
  }

  @Test
  void theRoutesKeepEveryTableEqual(@TempDir Path folder) throws IOException, SQLException {
    try (Warehouse warehouse = Shop.open(folder)) {
      warehouse.execute("CREATE VAULT dv FROM shop");
      postgres.execute(database, export(warehouse, "postgres"));
      String options = "url = '%s', username = 'postgres', page_rows = 2";
      Files.writeString(
          Files.createDirectories(folder.resolve("routes")).resolve("dv.yaml"),
          export(warehouse, "routes WITH (" + options.formatted(postgres.url(database)) + ")"));
      try (RouteFolder routes = RouteFolder.watch(warehouse, folder)) {
        awaitEqual(warehouse, routes);
        assertThat(outside("SELECT count(*) FROM dv.hash_collision")).doesNotContain("0");
        for (String name : List.of("B", "Ada", "B")) {
          warehouse.execute("UPDATE shop.customer SET name = $1 WHERE id = 1", name);
        }
        warehouse.execute("DELETE FROM shop.line; UPDATE shop.\"order\" SET customer_id = 2");
        awaitEqual(warehouse, routes);
        assertThat(outside("SELECT count(*) FROM dv.sat_customer")).containsExactly("5");
      }
      warehouse.execute("INSERT INTO shop.visit SELECT n, 'x' FROM generate_series(3, 9) n");
    }

    // Only the oldest rows go, so the later ones are delivered again.
    postgres.execute(
        database,
        "DELETE FROM dv.sat_customer WHERE load_ts = (SELECT min(load_ts) FROM dv.sat_customer)",
        "TRUNCATE dv.hub_product CASCADE");
    try (Warehouse warehouse = Warehouse.open(folder);
        RouteFolder routes = RouteFolder.watch(warehouse, folder)) {
      awaitEqual(warehouse, routes);

      postgres.execute(
          database, "INSERT INTO dv.hub_visit VALUES ('0', 0, now() + '1 day', 'elsewhere')");
      warehouse.execute("INSERT INTO shop.visit VALUES (10, 'y')");
      awaitError(routes, "hub_visit has a row outside that is not of this vault");
      postgres.execute(database, "DELETE FROM dv.hub_visit WHERE visit_hk = '0'");
      awaitEqual(warehouse, routes);

      warehouse.execute("ALTER TABLE shop.visit ADD seconds integer DEFAULT 1");
      awaitError(routes, "The vault's model has changed");
    }
  }

  private static String export(Warehouse warehouse, String as) {
    return warehouse.execute("EXPORT VAULT dv AS " + as).value(String.class);
  }

  private static void awaitError(RouteFolder routes, String error) {
    await().untilAsserted(() -> assertThat(routes.rows().toString()).contains(error));
  }

  private void awaitEqual(Warehouse warehouse, RouteFolder routes) {
    List<Row> tables =
        warehouse.execute("SELECT substr(table_name, 4) FROM repository.vault_table").rows();
    assertThat(tables).hasSizeGreaterThan(20);
    await()
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(
            () -> {
              for (Row table : tables) {
                String name = table.get(0).toString().replace("\"", "\"\"");
                String sql = "SELECT row_to_json(t)::text FROM dv.\"" + name + "\" t";
                assertThat(outside(sql))
                    .as("%s, while the routes are %s", name, routes.rows())
                    .containsExactlyInAnyOrderElementsOf(
                        warehouse.execute(sql).rows().stream()
                            .map(it -> it.get(0).toString())
                            .toList());
              }
            });
  }

  private List<String> outside(String sql) throws SQLException {
    return SeraiProcess.query(connection, sql);
  }
}
