package io.serai.acceptance.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a jdbc source makes of DDL. */
class PolledDdlTest {
  private static final String[] ORDERS = {
    "CREATE TABLE orders (id int PRIMARY KEY, total int, note varchar(20))",
    "INSERT INTO orders VALUES (1, 10, 'a'), (2, 20, NULL)"
  };

  @ParameterizedTest
  @EnumSource
  void commentsReachTheRepository(Product product) throws SQLException {
    boolean isMariaDb = product == Product.MARIADB;
    try (Polled shop = new Polled(product, ORDERS)) {
      shop.run(
          isMariaDb ? "ALTER TABLE orders COMMENT 'Sales'" : "COMMENT ON TABLE orders IS 'Sales'");
      shop.attach();
      shop.change(
          isMariaDb
              ? "ALTER TABLE orders MODIFY total int COMMENT 'Gross'"
              : "COMMENT ON COLUMN orders.total IS 'Gross'");
      assertThat(
              shop.here(
                  "SELECT obj_description('@.orders'::regclass) || ' ' || col_description('@.orders'::regclass, 2)"))
          .containsExactly("Sales Gross");
      assertThat(shop.schemaChanges()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aViewFollowsRenamesAndRetypes(Product product) throws SQLException {
    try (Polled shop = new Polled(product, ORDERS)) {
      shop.attach();
      shop.here("CREATE MATERIALIZED VIEW @_sum AS SELECT sum(total) FROM @.orders");
      shop.change(
          "ALTER TABLE orders RENAME COLUMN total TO amount",
          "INSERT INTO orders VALUES (3, 5, 'c')");
      shop.change(product.retype("orders", "amount", "decimal(8,2)"));
      shop.change("ALTER TABLE orders RENAME TO sales");
      shop.change("ALTER TABLE sales RENAME COLUMN id TO sale_id");
      shop.change("ALTER TABLE sales ADD legs int DEFAULT 4", "ALTER TABLE sales DROP COLUMN note");
      assertThat(shop.here("SELECT * FROM @_sum")).containsExactly("35.00");
      shop.assertMirrored("sales");
      assertThat(shop.schemaChanges())
          .containsExactlyInAnyOrder(
              "RENAMED_COLUMN orders amount",
              "RETYPED_COLUMN orders amount",
              "RENAMED_TABLE sales",
              "RENAMED_COLUMN sales sale_id",
              "ADDED_COLUMN sales legs",
              "DELETED_COLUMN sales note");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aColumnThatOnlyResemblesTheDroppedOneIsNoRename(Product product) throws SQLException {
    try (Polled shop =
        new Polled(
            product,
            "CREATE TABLE orders (id int PRIMARY KEY, total int, discount int)",
            "INSERT INTO orders VALUES (1, 10, 0), (2, 20, 0)")) {
      shop.attach();
      shop.here("CREATE MATERIALIZED VIEW @_sum AS SELECT sum(total) FROM @.orders");
      shop.change(
          "ALTER TABLE orders ADD net int",
          "UPDATE orders SET net = 30 - total",
          "ALTER TABLE orders DROP COLUMN total",
          "ALTER TABLE orders DROP COLUMN discount",
          "ALTER TABLE orders ADD tax int DEFAULT 0");
      assertThat(shop.schemaChanges()).hasSize(4).noneMatch(it -> it.startsWith("RENAMED"));
      assertThatThrownBy(() -> shop.here("SELECT * FROM @_sum")).hasMessageContaining("suspended");
      assertThat(shop.here("SHOW CHANGES"))
          .anyMatch(it -> it.contains(shop.name + ".orders") && it.contains("RENAME TO net"));
      shop.assertMirrored("orders");
    }
  }

  @ParameterizedTest
  @EnumSource
  void keysAndTablesComeAndGo(Product product) throws SQLException {
    try (Polled shop = new Polled(product, ORDERS)) {
      shop.attach();
      shop.change(
          "CREATE TABLE line (id int NOT NULL, order_id int)", "INSERT INTO line VALUES (1, 1)");
      shop.change("ALTER TABLE line ADD PRIMARY KEY (id)");
      shop.change(
          "ALTER TABLE line ADD CONSTRAINT of_order FOREIGN KEY (order_id) REFERENCES orders (id)");
      shop.change("ALTER TABLE line DROP CONSTRAINT of_order");
      shop.change(product.dropKey("line"), "INSERT INTO line VALUES (1, 1)");
      shop.assertMirrored("line");
      shop.change(
          "DROP TABLE line",
          "CREATE TABLE other (id int NOT NULL, order_id int)",
          "INSERT INTO other VALUES (1, 2)");
      assertThat(shop.schemaChanges().stream().map(it -> it.replaceAll(" .*", "")))
          .containsExactly(
              "ADDED_TABLE",
              "ADDED_KEY",
              "ADDED_FOREIGN_KEY",
              "DELETED_FOREIGN_KEY",
              "DELETED_KEY",
              "DELETED_TABLE",
              "ADDED_TABLE");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anExcludedColumnStaysOutThroughRenames(Product product) throws SQLException {
    try (Polled shop = new Polled(product, ORDERS)) {
      shop.attach("exclude_columns = 'orders.note'");
      shop.change("ALTER TABLE orders RENAME COLUMN note TO remark");
      shop.change("ALTER TABLE orders ADD legs int DEFAULT 4");
      assertThat(shop.here("SELECT * FROM @.orders WHERE id = 1")).containsExactly("1|10|4");
      shop.change(
          "ALTER TABLE orders RENAME TO sales",
          "ALTER TABLE sales RENAME COLUMN remark TO aside",
          "UPDATE sales SET total = 11");
      assertThat(shop.here("SELECT * FROM @.sales WHERE id = 1")).containsExactly("1|11|4");
      shop.change("CREATE TABLE other AS SELECT id, total, legs, 5 AS fresh FROM sales");
      shop.assertMirrored("other");
    }
  }

  @Test
  void aListedTableOfPostgresStaysChosenUnderAnotherName() throws SQLException {
    try (Polled shop = new Polled(Product.POSTGRESQL, ORDERS)) {
      shop.attach("tables = 'orders'");
      shop.change("ALTER TABLE orders RENAME TO sales", "DELETE FROM sales WHERE id = 1");
      shop.here("ALTER SOURCE @ SET (poll_interval = '2 h')");
      shop.change("INSERT INTO sales VALUES (3, 30, 'c')");
      shop.assertMirrored("sales");
    }
  }

  @ParameterizedTest
  @EnumSource
  void ddlDuringAPollGivesNoWrongRow(Product product) throws Exception {
    try (Polled shop = new Polled(product, "CREATE TABLE t (id int PRIMARY KEY, v int)")) {
      shop.run(
          IntStream.rangeClosed(1, 200)
              .mapToObj(i -> "(" + i + ", " + i + ")")
              .collect(joining(", ", "INSERT INTO t VALUES ", "")));
      shop.attach("poll_interval = '1 ms'");
      shop.here(
          "CREATE MATERIALIZED VIEW @_all AS SELECT count(*) AS n, sum(v::numeric)::int AS total FROM @.t");
      List<String> types = List.of("bigint", "varchar(9)", "decimal(9,2)", "double precision");
      for (int i = 0; i < (Boolean.getBoolean("serai.long") ? 400 : 12); i++) {
        String type = types.get(i % types.size());
        shop.run(
            product.retype("t", "v", type)
                + (product == Product.POSTGRESQL ? " USING v::" + type : ""),
            i % 2 == 0 ? "ALTER TABLE t ADD extra int" : "ALTER TABLE t DROP COLUMN extra");
        assertThat(shop.here("SELECT * FROM @_all")).containsExactly("200|20100");
      }
      shop.change();
      assertThat(shop.schemaChanges())
          .allMatch(it -> it.matches("RETYPED_COLUMN t v|\\w+ t extra"));
    }
  }
}
