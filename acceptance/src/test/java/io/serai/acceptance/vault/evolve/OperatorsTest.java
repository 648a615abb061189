package io.serai.acceptance.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.vault.evolve.Estate.Origin;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The eleven schema modification operators. Each test lists all the operators that have fired, so
 * it also shows that the others have not.
 */
class OperatorsTest extends ShopTest {
  @ParameterizedTest
  @EnumSource
  void addLevel(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        """
        CREATE TABLE shelf (code text PRIMARY KEY, store int REFERENCES store, depth int);
        INSERT INTO shelf VALUES ('a', 1, 30), ('b', NULL, 40)""",
        "UPDATE shelf SET depth = 35 WHERE code = 'a'");
    assertThat(estate.operators()).containsExactly("2 add level");
    estate.assertCurrent("shelf", "store");
    assertThat(estate.query("SELECT code FROM dv.hub_shelf WHERE shelf_hk = md5(upper(code))"))
        .containsExactlyInAnyOrder("a", "b");
    assertThat(estate.count("dv.sat_shelf")).isEqualTo(3);
    assertThat(estate.count("dv.link_shelf_store JOIN dv.hub_store USING (store_hk)")).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void deleteLevel(Origin origin) throws SQLException {
    open(origin);
    estate.change("UPDATE sale SET qty = 8 WHERE id = 2", "DROP TABLE sale");
    estate.restart();
    assertThat(estate.operators()).containsExactly("2 delete level");
    assertThat(estate.relations()).doesNotContain("current_sale");
    assertThat(estate.query("SELECT qty, is_current FROM dv.dim_sale WHERE id = 2"))
        .containsExactlyInAnyOrder("7|false", "8|false");
    assertThat(estate.count("dv.tsat_sale WHERE is_deleted")).isEqualTo(3);
    assertThat(estate.count("dv.tsat_sale_product WHERE is_deleted")).isEqualTo(3);
    estate.assertCurrent("product");
  }

  @ParameterizedTest
  @EnumSource
  void addAttribute(Origin origin) throws SQLException {
    open(origin);
    List<String> hashdiffs = estate.query("SELECT hashdiff FROM dv.sat_product");
    estate.change(
        "ALTER TABLE product ADD colour text, ADD tax numeric(4,1) DEFAULT 7.5",
        "UPDATE product SET name = name");
    assertThat(estate.operators()).containsExactly("2 add attribute", "2 add attribute");
    estate.assertCurrent("product");
    assertThat(estate.query("SELECT hashdiff FROM dv.sat_product"))
        .containsExactlyInAnyOrderElementsOf(hashdiffs);
    assertThat(estate.columns("archive.sat_product_v1")).contains("name").doesNotContain("tax");
    estate.change("UPDATE product SET colour = 'green' WHERE id = 1");
    assertThat(estate.count("dv.sat_product")).isEqualTo(3);
    assertThat(estate.count("archive.sat_product_v1")).isEqualTo(2);
    estate.assertCurrent("product");
  }

  @ParameterizedTest
  @EnumSource
  void deleteAttribute(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "ALTER TABLE product DROP price",
        "UPDATE product SET name = name",
        "UPDATE product SET stock = 9 WHERE id = 1");
    assertThat(estate.operators()).containsExactly("2 delete attribute");
    estate.assertCurrent("product");
    assertThat(estate.query("SELECT stock, price FROM dv.sat_product"))
        .containsExactlyInAnyOrder("10|1.50", "null|2.00", "9|null");
    assertThat(estate.query("SELECT price FROM archive.sat_product_v1"))
        .containsExactlyInAnyOrder("1.50", "2.00");
  }

  @ParameterizedTest
  @EnumSource
  void renameAttribute(Origin origin) throws SQLException {
    open(origin);
    String history =
        "SELECT product_hk, id, hashdiff, price FROM dv.sat_product"
            + " JOIN dv.hub_product USING (product_hk)";
    List<String> before = estate.query(history);
    estate.change("ALTER TABLE product RENAME price TO cost; ALTER TABLE product RENAME id TO sku");
    estate.restart();
    assertThat(estate.operators()).containsExactly("2 rename attribute", "2 rename attribute");
    estate.assertCurrent("product");
    assertThat(estate.columns("dv.sat_product")).contains("cost").doesNotContain("price");
    assertThat(estate.columns("dv.hub_product")).contains("sku");
    assertThat(estate.query(history)).containsExactlyInAnyOrderElementsOf(before);
    assertThat(estate.query("SELECT price FROM dv.current_product WHERE id = 1"))
        .containsExactly("1.50");
  }

  @ParameterizedTest
  @EnumSource
  void narrowDomain(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "UPDATE sale SET qty = 5 WHERE id = 1; UPDATE product SET name = 'short' WHERE id = 2",
        "INSERT INTO sale VALUES (4, 1, 1, 70000)",
        "DELETE FROM sale WHERE id = 4",
        "ALTER TABLE sale ALTER qty TYPE smallint; ALTER TABLE product ALTER name TYPE varchar(5)",
        "UPDATE sale SET qty = 6 WHERE id = 1");
    assertThat(estate.operators()).containsExactly("2 narrow domain", "2 narrow domain");
    estate.assertCurrent("sale", "product");
    assertThat(estate.typeOf("dv.current_sale", "qty")).isEqualTo("smallint");
    assertThat(estate.query("SELECT qty FROM dv.dim_sale"))
        .containsExactlyInAnyOrder("5000000000", "5", "6", "7", "1", "70000");
    assertThat(estate.query("SELECT name FROM dv.sat_product"))
        .containsExactlyInAnyOrder("tea", "a very long name", "short");
  }

  @ParameterizedTest
  @EnumSource
  void widenDomain(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "UPDATE product SET stock = 11 WHERE id = 1",
        """
        ALTER TABLE product ALTER stock TYPE bigint, ALTER price TYPE numeric(12,4),
          ALTER name TYPE text""");
    assertThat(estate.operators()).hasSize(3).containsOnly("2 widen domain");
    assertThat(estate.query("SELECT stock, price FROM dv.sat_product"))
        .containsExactlyInAnyOrder("10|1.5000", "11|1.5000", "null|2.0000");
    estate.change("UPDATE product SET stock = 5000000000, name = repeat('x', 99) WHERE id = 2");
    estate.assertCurrent("product");
    assertThat(estate.typeOf("archive.sat_product_v1", "stock")).isEqualTo("integer");
  }

  @ParameterizedTest
  @EnumSource
  void addRelationship(Origin origin) throws SQLException {
    open(origin);
    estate.change("ALTER TABLE sale ADD FOREIGN KEY (store) REFERENCES store");
    assertThat(estate.operators()).containsExactly("2 add relationship");
    assertThat(pairs("sale", "store")).containsExactlyInAnyOrder("1|1", "2|2");
    assertThat(estate.count("dv.sat_sale")).isEqualTo(3);
    estate.change("UPDATE sale SET store = 2 WHERE id = 3");
    assertThat(pairs("sale", "store")).containsExactlyInAnyOrder("1|1", "2|2", "3|2");
  }

  @ParameterizedTest
  @EnumSource
  void deleteRelationship(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "ALTER TABLE sale DROP CONSTRAINT sale_product_fkey",
        "INSERT INTO sale VALUES (4, 99, 1, 1)");
    assertThat(estate.operators()).containsExactly("2 delete relationship");
    estate.assertCurrent("sale");
    assertThat(pairs("sale", "product")).containsExactlyInAnyOrder("1|1", "2|2", "3|1");
    assertThat(estate.count("dv.tsat_sale_product WHERE is_deleted")).isEqualTo(3);
    assertThat(estate.count("dv.hub_product")).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void changeCardinality(Origin origin) throws SQLException {
    open(
        origin,
        """
        CREATE TABLE stock (product int PRIMARY KEY REFERENCES product, store int REFERENCES store, n int);
        INSERT INTO stock VALUES (1, 1, 5), (2, 1, 6)""",
        "");
    estate.change(
        "ALTER TABLE stock DROP CONSTRAINT stock_pkey, ADD PRIMARY KEY (product, store)",
        "INSERT INTO stock VALUES (1, 2, 7)");
    estate.assertCurrent("stock");
    assertThat(estate.count("dv.link_stock")).isEqualTo(3);
    estate.change(
        "DELETE FROM stock WHERE n = 5",
        "ALTER TABLE stock DROP CONSTRAINT stock_pkey, ADD PRIMARY KEY (product)");
    estate.assertCurrent("stock");
    assertThat(estate.operators()).containsExactly("2 change cardinality", "3 change cardinality");
    assertThat(estate.query("SELECT n FROM archive.sat_stock_v1"))
        .containsExactlyInAnyOrder("5", "6");
    assertThat(estate.query("SELECT n FROM archive.lsat_stock_v2"))
        .containsExactlyInAnyOrder("5", "6", "7");
  }

  @ParameterizedTest
  @EnumSource
  void changeGranularity(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "UPDATE sale SET qty = 8 WHERE id = 2",
        """
        ALTER TABLE sale ADD line int NOT NULL DEFAULT 1;
        ALTER TABLE sale DROP CONSTRAINT sale_pkey, ADD PRIMARY KEY (id, line);
        INSERT INTO sale VALUES (1, 2, 1, 3, 2)""");
    estate.restart();
    assertThat(estate.operators()).containsExactly("2 change granularity");
    estate.assertCurrent("sale");
    assertThat(estate.query("SELECT id, line FROM dv.hub_sale"))
        .containsExactlyInAnyOrder("1|1", "1|2", "2|1", "3|1");
    assertThat(estate.count("dv.link_sale_product JOIN dv.hub_sale USING (sale_hk)")).isEqualTo(4);
    assertThat(
            estate.query(
                "SELECT qty FROM archive.sat_sale_v1 JOIN archive.hub_sale_v1 USING (sale_hk)"
                    + " WHERE id = 2"))
        .containsExactlyInAnyOrder("7", "8");
  }

  private List<String> pairs(String child, String parent) {
    return estate.query(
        """
        SELECT c.id, p.id FROM dv.link_%1$s_%2$s
        JOIN dv.hub_%1$s c USING (%1$s_hk) JOIN dv.hub_%2$s p USING (%2$s_hk)"""
            .formatted(child, parent));
  }
}
