package io.serai.acceptance.vault.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

/**
 * The DDL that no server here can run, the statement's clients and refusals, and the repository's
 * rows.
 */
class ExportTest {
  private static Warehouse warehouse;

  @BeforeAll
  static void open(@TempDir Path folder) {
    warehouse = Shop.open(folder);
    warehouse.execute("CREATE VAULT dv FROM shop");
    warehouse.execute("SYNC");
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void oracleGetsItsOwnNamesAndTypes() {
    assertThat(export("oracle WITH (schema = 'edw')"))
        .contains(
            """
            CREATE TABLE "EDW"."SAT_ORDER" (
              "ORDER_HK" CHAR(32) NOT NULL,
              "LOAD_TS" TIMESTAMP(6) WITH LOCAL TIME ZONE NOT NULL,
              "HASHDIFF" CHAR(32) NOT NULL,
              "CUSTOMER_ID" NUMBER(10),
              "DATE" DATE,
              "RECORD_SOURCE" VARCHAR2(1000 CHAR) NOT NULL,
              PRIMARY KEY ("ORDER_HK", "LOAD_TS"),
              FOREIGN KEY ("ORDER_HK") REFERENCES "EDW"."HUB_ORDER" ("ORDER_HK")
            );""",
            "\"Price\" NUMBER(8,2),\n  \"PRICE\" NUMBER,",
            "\"ROWID_2\" BINARY_DOUBLE",
            "\"TAGS\" CLOB")
        .doesNotContain("\"\"");
  }

  @Test
  void teradataKeepsASatelliteWithItsHub() {
    assertThat(export("teradata WITH (text_length = 200)"))
        .contains(
            """
            CREATE MULTISET TABLE "sat_product" (
              "product_hk" CHAR(32) CHARACTER SET LATIN NOT NULL,
              "load_ts" TIMESTAMP(6) WITH TIME ZONE NOT NULL,
              "hashdiff" CHAR(32) CHARACTER SET LATIN NOT NULL,
              "Price" DECIMAL(8,2),
              "price_2" NUMBER,
              "record_source" VARCHAR(200) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
              PRIMARY KEY ("product_hk", "load_ts"),
              FOREIGN KEY ("product_hk") REFERENCES WITH CHECK OPTION "hub_product" ("product_hk")
            ) PRIMARY INDEX ("product_hk");""",
            "  PRIMARY KEY (\"product_hk\")\n);");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          routes WITH (password = 'hunter2')                          | would put a password
          routes WITH (url = 'jdbc:postgresql://h/d?password=hunter2') | would put a password
          routes WITH (page_rows = 0)                                 | invalid value for option page_rows
          postgres WITH (text_length = 9)                             | has no option "text_length"
          postgres TO 'dv.sql'                                        | a file of the server
          db2                                                         | cannot be exported as "db2"
          """)
  void whatCannotBeExportedIsRefused(String as, String cause) {
    assertThatThrownBy(() -> export(as))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
    warehouse.execute("SYNC");
    assertThat(rows("SELECT statement FROM repository.query_statistics").toString())
        .doesNotContain("hunter2");
  }

  @Test
  void psqlAndJdbcCarryASheetOutAndBack(@TempDir Path folder) throws IOException, SQLException {
    SeraiProcess server = SeraiProcess.shared();
    server.execute("CREATE SCHEMA sheets; CREATE TABLE sheets.t (id integer PRIMARY KEY, a text)");
    Path file = folder.resolve("sheet.xlsx");
    server.psql("-o", file.toString(), "-c", "EXPORT VAULT x FROM sheets AS mapping TO STDOUT");
    String create = "CREATE VAULT from_sheet FROM sheets WITH (mapping = 'stdin')";
    assertThat(
            PostgresPrograms.run(
                server
                    .client("psql", "-X", "-c", "EXPLAIN " + create)
                    .redirectInput(file.toFile())))
        .contains("sat_t");
    try (Connection connection = server.connect();
        InputStream sheet = Files.newInputStream(file)) {
      connection.unwrap(PGConnection.class).getCopyAPI().copyIn(create, sheet);
    }
    assertThat(server.query("EXPORT VAULT from_sheet AS teradata").get(0)).contains("sat_t");
    server.execute("DROP VAULT from_sheet", "DROP SCHEMA sheets CASCADE");
  }

  @Test
  void lineageLeadsFromTheSourceThroughTheVaultToItsViews() {
    assertThat(
            rows(
                """
                SELECT DISTINCT target_table, target_column, direct FROM repository.lineage
                WHERE source_table = 'shop.customer' AND source_column = 'email' AND role = 'value'"""))
        .contains(
            "[dv.sat_customer, email, true]",
            "[dv.sat_customer, hashdiff, true]",
            "[dv.current_customer, email, false]")
        .noneMatch(it -> it.contains("hub_"));
    assertThat(
            rows(
                """
                SELECT DISTINCT resolution FROM repository.column_map
                WHERE target_table = 'dv.link_order_customer' AND target_column LIKE '%customer_hk'"""))
        .containsExactlyInAnyOrder(
            "[hash_key(order.id, order.customer_id)]", "[hash_key(order.customer_id)]");
    assertThat(rows("SHOW OPENLINEAGE"))
        .filteredOn(it -> it.contains("\"name\":\"dv.sat_customer\"},\"inputs\""))
        .singleElement()
        .asString()
        .contains("\"field\":\"email\",\"transformations\":[{\"type\":\"DIRECT\",\"subtype\":\"ID");
  }

  @Test
  void theRepositoryHasTheModelAndItsLoads() {
    assertThat(
            rows(
                """
                SELECT kind, column_name, referenced_table
                FROM repository.vault_table JOIN repository.vault_reference USING (table_name)
                WHERE table_name IN ('dv.link_line', 'dv.lsat_line') ORDER BY kind, position"""))
        .containsExactly(
            "[link, order_hk, dv.hub_order]",
            "[link, product_hk, dv.hub_product]",
            "[link satellite, line_hk, dv.link_line]");
    assertThat(rows("SELECT name FROM repository.etl_source WHERE process_name = 'dv'"))
        .hasSize(6)
        .contains("[shop.line]");
    warehouse.execute("UPDATE shop.customer SET phone = '7' WHERE id = 1");
    warehouse.execute("SYNC");
    assertThat(
            rows(
                """
                SELECT kind, rows_loaded FROM repository.etl_statistics
                WHERE process_name = 'dv' AND table_name = 'dv.sat_customer' ORDER BY id"""))
        .containsExactly("[full load, 2]", "[maintenance, 1]");
  }

  private static List<String> rows(String sql) {
    return Shop.rows(warehouse, sql);
  }

  private static String export(String as) {
    return warehouse.execute("EXPORT VAULT dv AS " + as).value(String.class);
  }
}
