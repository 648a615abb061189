package io.serai.acceptance.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.vault.evolve.Estate.Origin;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The changes that could lose a vault's history, or add to it what never happened. */
class HistoryTest extends ShopTest {
  @ParameterizedTest
  @EnumSource
  void aRetypeMakesVersionsOnlyOfWhatItChanges(Origin origin) throws SQLException {
    open(
        origin,
        "CREATE TABLE t (id int PRIMARY KEY, n text); INSERT INTO t VALUES (1, 'none'), (2, '007'), (3, '8')",
        "");
    estate.change(
        "UPDATE t SET n = '6' WHERE id = 1",
        "ALTER TABLE t ALTER n TYPE int USING n::int",
        "ALTER TABLE product ALTER stock TYPE bigint USING stock * 2");
    estate.assertCurrent("t", "product");
    assertThat(estate.operators()).containsExactly("2 change domain", "3 widen domain");
    assertThat(estate.query("SELECT id, n, n_v1 FROM dv.dim_t"))
        .containsExactlyInAnyOrder("1|null|none", "1|6|6", "2|null|007", "2|7|null", "3|8|8");
    assertThat(estate.query("SELECT id, stock FROM dv.dim_product"))
        .containsExactlyInAnyOrder("1|10", "1|20", "2|null");
  }

  @ParameterizedTest
  @MethodSource("quickOrigins")
  void aRetypedKeyKeepsItsHubWhileItsHashesStay(Origin origin) throws SQLException {
    open(origin);
    List<String> hub = estate.query("SELECT store_hk, id, load_ts FROM dv.hub_store");
    for (String type : List.of("bigint", "smallint", "text")) {
      estate.change("ALTER TABLE store ALTER id TYPE " + type);
      estate.assertCurrent("store");
      assertThat(estate.query("SELECT store_hk, id, load_ts FROM dv.hub_store"))
          .containsExactlyInAnyOrderElementsOf(hub);
    }
    assertThat(estate.count("dv.dim_store")).isEqualTo(2);
    estate.change("ALTER TABLE sale ALTER id TYPE numeric(5,1)");
    estate.assertCurrent("sale");
    assertThat(estate.operators()).last().isEqualTo("5 change granularity");
    assertThat(estate.count("archive.link_sale_product_v4")).isEqualTo(3);
  }

  @Test
  void aDroppedKeyTakesTheLinksToItIntoTheArchive() throws SQLException {
    open(Origin.POSTGRES);
    estate.change("ALTER TABLE product DROP id CASCADE", "UPDATE product SET stock = 3");
    estate.assertCurrent("product", "sale");
    assertThat(
            estate.query(
                """
                SELECT s.id, name FROM archive.link_sale_product_v1 JOIN dv.hub_sale s USING (sale_hk)
                JOIN archive.sat_product_v1 USING (product_hk)"""))
        .containsExactlyInAnyOrder("1|tea", "2|a very long name", "3|tea");
  }

  @ParameterizedTest
  @MethodSource("quickOrigins")
  void aKeyThatIsDroppedAndAddedAgainChangesNothing(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "ALTER TABLE store DROP CONSTRAINT store_pkey", "INSERT INTO store VALUES (1, 'Homs')");
    estate.assertCurrent("store");
    estate.change(
        "DELETE FROM store WHERE city = 'Aleppo'", "ALTER TABLE store ADD PRIMARY KEY (id)");
    estate.assertCurrent("store");
    estate.change("UPDATE store SET city = 'Hama' WHERE id = 1");
    estate.assertCurrent("store");
    assertThat(estate.operators()).isEmpty();
    assertThat(estate.query("SELECT city FROM dv.dim_store")).contains("Aleppo", "Homs", "Hama");
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatIsMadeAgainGoesOnWithItsHistory(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "DROP TABLE store",
        """
        CREATE TABLE store (size int, city text, id bigint PRIMARY KEY);
        INSERT INTO store VALUES (NULL, 'Aleppo', 1), (4, 'Cairo', 3)""");
    estate.assertCurrent("store");
    assertThat(estate.query("SELECT id, city, is_current FROM dv.dim_store"))
        .containsExactlyInAnyOrder(
            "1|Aleppo|false", "2|Bursa|false", "1|Aleppo|true", "3|Cairo|true");
    assertThat(estate.count("dv.sat_store")).isEqualTo(3);
    estate.change("DROP TABLE store; CREATE TABLE store (code uuid PRIMARY KEY, city text)");
    estate.assertCurrent("store");
    assertThat(estate.count("archive.sat_store_v3")).isEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("quickOrigins")
  void aForeignKeyThatComesBackGoesOnWithItsLink(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "ALTER TABLE sale DROP CONSTRAINT sale_product_fkey",
        "UPDATE sale SET product = 2 WHERE id = 1",
        "ALTER TABLE sale ADD FOREIGN KEY (product) REFERENCES product");
    assertThat(estate.count("dv.link_sale_product")).isEqualTo(4);
    assertThat(estate.count("dv.dim_sale_product")).isEqualTo(6);
    assertThat(estate.query("SELECT sale_id, product_id FROM dv.current_sale_product"))
        .containsExactlyInAnyOrder("1|2", "2|2", "3|1");
  }

  @ParameterizedTest
  @EnumSource
  void swappedNamesTakeTheirHistoriesWithThem(Origin origin) throws SQLException {
    open(origin);
    List<String> hashes = estate.query("SELECT store_hk, hashdiff FROM dv.sat_store");
    estate.change(
        """
        ALTER TABLE sale RENAME qty TO x; ALTER TABLE sale RENAME store TO qty;
        ALTER TABLE sale RENAME x TO store;
        ALTER TABLE store RENAME TO x; ALTER TABLE product RENAME TO store;
        ALTER TABLE x RENAME TO product""");
    estate.assertCurrent("sale", "store", "product");
    assertThat(estate.query("SELECT product_hk, hashdiff FROM dv.sat_product"))
        .containsExactlyInAnyOrderElementsOf(hashes);
    assertThat(estate.query("SELECT store FROM dv.sat_sale"))
        .containsExactlyInAnyOrder("5000000000", "7", "1");
    assertThat(estate.count("dv.link_sale_store")).isEqualTo(3);
    assertThat(estate.query("SHOW ARCHIVE")).isEmpty();
  }

  @Test
  void aRenamedTableLeavesAliases() throws SQLException {
    open(Origin.POSTGRES);
    estate.change("ALTER TABLE product RENAME TO article");
    estate.restart();
    assertThat(estate.operators()).containsExactly("2 rename level");
    assertThat(estate.relations())
        .contains("hub_article", "link_sale_article", "pit_article")
        .noneMatch(it -> it.contains("product"));
    assertThat(
            estate.count(
                "dv.link_sale_product l JOIN dv.hub_product h ON l.product_hk = h.product_hk"))
        .isEqualTo(3);
    assertThat(estate.count("dv.dim_product WHERE product_hk IS NOT NULL")).isEqualTo(2);
    String joined =
        """
        dv.link_sale_product JOIN dv.hub_product USING (product_hk)
        FULL JOIN dv.sat_product USING (product_hk) WHERE product_hk = md5('1')""";
    estate.serai("CREATE MATERIALIZED VIEW teas AS SELECT product_hk, name FROM " + joined);
    estate.restart();
    assertThat(estate.count(joined)).isEqualTo(estate.count("teas")).isEqualTo(2);
  }

  @ParameterizedTest
  @MethodSource("quickOrigins")
  void aColumnThatIsAddedAgainStartsEmpty(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        "ALTER TABLE store DROP city",
        "INSERT INTO store VALUES (3)",
        "ALTER TABLE store ADD city int, ADD load_ts date");
    estate.assertCurrent("store");
    assertThat(estate.query("SELECT id, city, city_v2 FROM dv.dim_store"))
        .containsExactlyInAnyOrder("1|null|Aleppo", "2|null|Bursa", "3|null|null");
  }

  @ParameterizedTest
  @EnumSource
  void changesAndRowsInOneTransaction(Origin origin) throws SQLException {
    open(origin);
    estate.change(
        """
        UPDATE product SET stock = 12 WHERE id = 1;
        ALTER TABLE product ADD a int DEFAULT 1; ALTER TABLE product RENAME a TO b;
        INSERT INTO product VALUES (3, 'salt', 1, 1, 2);
        ALTER TABLE product ALTER b TYPE bigint; ALTER TABLE product ADD c text;
        ALTER TABLE product DROP c; ALTER TABLE product DROP price;
        CREATE TABLE brief (id int PRIMARY KEY); DROP TABLE brief""");
    estate.assertCurrent("product");
    assertThat(estate.query("SELECT id, stock, b, price FROM dv.dim_product"))
        .containsExactlyInAnyOrder("1|10|1|1.50", "1|12|1|null", "2|null|1|2.00", "3|1|2|null");
    assertThat(estate.operators()).containsExactly("2 add attribute", "2 delete attribute");
  }

  @Test
  void aBacklogKeepsEachTransaction() throws SQLException {
    open(Origin.POSTGRES);
    estate.backlog(
        "UPDATE store SET city = 'A' WHERE id = 1",
        "ALTER TABLE store ADD n int DEFAULT 4",
        "UPDATE store SET city = 'B' WHERE id = 1",
        "ALTER TABLE store RENAME city TO town",
        "UPDATE store SET n = 5 WHERE id = 1",
        "ALTER TABLE store DROP n",
        "UPDATE store SET town = 'A' WHERE id = 1");
    estate.assertCurrent("store");
    assertThat(estate.query("SELECT town, n FROM dv.dim_store WHERE id = 1 ORDER BY valid_from"))
        .containsExactly("Aleppo|4", "A|4", "B|4", "B|5", "A|null");
  }

  @Test
  void aBacklogBehindARewriteKeepsTheOtherTablesTransactions() throws SQLException {
    open(Origin.POSTGRES);
    estate.backlog(
        "ALTER TABLE product ALTER stock TYPE bigint",
        "UPDATE store SET city = 'A' WHERE id = 1",
        "ALTER TABLE store ADD n int",
        "UPDATE store SET n = 5 WHERE id = 1",
        "ALTER TABLE store RENAME n TO m",
        "UPDATE store SET city = 'B' WHERE id = 1");
    estate.assertCurrent("store", "product");
    assertThat(estate.query("SELECT city, m FROM dv.dim_store WHERE id = 1 ORDER BY valid_from"))
        .containsExactly("Aleppo|null", "A|null", "A|5", "B|5");
  }

  @Test
  void anOldNameThatIsTakenAgainLeavesTheRenamedTablesViewsAlone() throws SQLException {
    open(Origin.LOCAL);
    estate.change(
        "ALTER TABLE store RENAME TO branch",
        "CREATE TABLE store (id int PRIMARY KEY, city text); INSERT INTO store VALUES (9, 'Fez')");
    estate.assertCurrent("branch", "store");
  }

  @Test
  void aBridgeTableTakesOverFromAForeignKey() throws SQLException {
    open(Origin.LOCAL);
    estate.change(
        """
        CREATE TABLE line (sale int REFERENCES sale, product int REFERENCES product, PRIMARY KEY (sale, product));
        INSERT INTO line SELECT id, product FROM sale; ALTER TABLE sale DROP product""");
    estate.assertCurrent("line", "sale");
    assertThat(estate.operators())
        .containsExactlyInAnyOrder("2 add level", "2 delete relationship", "2 delete attribute");
    assertThat(estate.count("dv.link_line JOIN dv.link_sale_product USING (sale_hk, product_hk)"))
        .isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void aRenamedLabelMakesNoVersion(Origin origin) throws SQLException {
    open(
        origin,
        """
        CREATE TYPE mood AS ENUM ('sad', 'ok');
        CREATE TABLE t (id int PRIMARY KEY, m mood, ms mood[]);
        INSERT INTO t VALUES (1, 'sad', '{{sad,NULL},{ok,sad}}'), (2, NULL, '{}')""",
        "");
    estate.change(
        "ALTER TYPE mood ADD VALUE 'glad'",
        "UPDATE t SET m = 'glad', ms = '{sad}' WHERE id = 1",
        "ALTER TYPE mood RENAME VALUE 'sad' TO 'rather low'; ALTER TYPE mood ADD VALUE 'wild'");
    estate.assertCurrent("t");
    assertThat(estate.query("SELECT m, ms::text FROM dv.sat_t"))
        .containsExactlyInAnyOrder(
            "rather low|{{\"rather low\",NULL},{ok,\"rather low\"}}",
            "glad|{\"rather low\"}",
            "null|{}");
  }

  @Test
  void anotherEnumOfTheSameNameRenamesNoLabel() throws SQLException {
    open(
        Origin.POSTGRES,
        """
        CREATE TYPE state AS ENUM ('new', 'held', 'paid');
        CREATE TABLE t (id int PRIMARY KEY, s state);
        INSERT INTO t VALUES (1, 'held')""",
        "");
    estate.change(
        "UPDATE t SET s = 'paid'",
        """
        ALTER TYPE state RENAME TO old_state;
        CREATE TYPE state AS ENUM ('new', 'sent', 'paid');
        ALTER TABLE t ALTER s TYPE state USING s::text::state""");
    estate.assertCurrent("t");
    assertThat(estate.query("SELECT s, s_v1 FROM dv.sat_t"))
        .containsExactlyInAnyOrder("null|held", "paid|paid");
  }

  @Test
  void aLinkThatGivesItsNameToABridgeTableIsListed() throws SQLException {
    open(Origin.LOCAL);
    estate.change(
        """
        CREATE TABLE sale_product (
          sale int REFERENCES sale, product int REFERENCES product, PRIMARY KEY (sale, product))""");
    assertThat(estate.operators()).containsExactlyInAnyOrder("2 add level", "2 rename level");
    assertThat(estate.story()).contains("link_sale_product is now called link_sale_product_1");
    assertThat(estate.count("dv.link_sale_product_1")).isEqualTo(3);
  }

  @Test
  void onlyPurgeRemovesAnOldVersion() throws SQLException {
    open(Origin.POSTGRES);
    estate.serai("ALTER SYSTEM SET archive_retention = '1 millisecond'");
    estate.change("ALTER TABLE store DROP city");
    await().until(() -> estate.query("SHOW ARCHIVE").size() == 1);
    assertThat(estate.count("archive.sat_store_v1")).isEqualTo(2);
    estate.serai("PURGE archive.sat_store_v1");
    assertThat(estate.query("SHOW ARCHIVE")).isEmpty();
  }
}
