package io.serai.acceptance.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.vault.evolve.Estate.Origin;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a vault's changes mean for its options, for what is built on it, and for people. */
class SurroundingsTest extends ShopTest {
  @ParameterizedTest
  @MethodSource("quickOrigins")
  void optionsSurviveRenames(Origin origin) throws SQLException {
    open(
        origin,
        "CREATE TABLE depot (id int PRIMARY KEY, bays int); INSERT INTO depot VALUES (2, 9)",
        """
        business_keys = 'product(name)', satellites = 'product(price) AS money',
        hubs = 'depot AS store', exclude_columns = 'qty'""");
    estate.change(
        """
        ALTER TABLE product RENAME name TO title; ALTER TABLE product RENAME price TO cost;
        ALTER TABLE product RENAME TO article; ALTER TABLE store RENAME TO branch;
        ALTER TABLE depot RENAME TO yard; ALTER TABLE sale RENAME qty TO amount""",
        "ALTER TABLE article ADD colour text",
        "UPDATE article SET cost = 3 WHERE id = 1; INSERT INTO yard VALUES (3, 1)");
    assertThat(estate.query("SELECT title FROM dv.hub_article"))
        .containsExactlyInAnyOrder("tea", "a very long name");
    assertThat(estate.query("SELECT cost FROM dv.sat_article_money"))
        .containsExactlyInAnyOrder("1.50", "2.00", "3.00");
    assertThat(estate.count("dv.sat_article")).isEqualTo(2);
    assertThat(estate.query("SELECT id FROM dv.hub_store"))
        .containsExactlyInAnyOrder("1", "2", "3");
    assertThat(estate.columns("dv.sat_sale")).doesNotContain("qty", "amount");
    assertThat(estate.query("SHOW CREATE VAULT dv").get(0))
        .contains("article(title)", "article(cost) AS money", "yard AS store");
    assertThat(estate.operators())
        .noneMatch(it -> it.contains("granularity") || it.contains("relationship"));
  }

  @Test
  void aMergeThatANewKeyDoesNotSuitIsGivenUp() throws SQLException {
    open(
        Origin.LOCAL,
        "CREATE TABLE depot (no int PRIMARY KEY, bay int); INSERT INTO depot VALUES (2, 9)",
        "hubs = 'depot AS store'");
    estate.change("ALTER TABLE depot DROP CONSTRAINT depot_pkey, ADD PRIMARY KEY (no, bay)");
    estate.assertCurrent("depot", "store");
    assertThat(estate.count("dv.hub_store")).isEqualTo(2);
    assertThat(estate.count("archive.sat_store_depot_v1")).isOne();
  }

  @Test
  void anExcludedNameStaysExcluded() throws SQLException {
    open(Origin.LOCAL, "", "exclude_columns = 'store.city'");
    estate.change(
        "ALTER TABLE store RENAME city TO town",
        "ALTER TABLE store ADD city text",
        "ALTER TABLE store RENAME TO old_store",
        "CREATE TABLE store (id int PRIMARY KEY, city text)");
    assertThat(estate.columns("dv.current_old_store")).containsExactly("id");
    assertThat(estate.columns("dv.current_store")).containsExactly("id");
  }

  @Test
  void aVaultThatCannotFollowStopsAndResumes() throws SQLException {
    open(Origin.POSTGRES, "", "exclude_columns = 'store.city'");
    estate.change(
        "ALTER TABLE store DROP CONSTRAINT store_pkey, ADD PRIMARY KEY (id, city)",
        "UPDATE product SET stock = 1");
    assertThat(estate.query("SHOW VAULTS").get(0)).contains("cannot follow", "city");
    assertThat(estate.query("SELECT views ->> 'dv' FROM repository.schema_change"))
        .contains("stopped");
    estate.change("ALTER TABLE store DROP CONSTRAINT store_pkey, ADD PRIMARY KEY (id)");
    estate.assertCurrent("product");
  }

  @ParameterizedTest
  @MethodSource("quickOrigins")
  void viewsFollowByTheOrdinaryRules(Origin origin) throws SQLException {
    open(origin);
    estate.serai(
        """
        CREATE MATERIALIZED VIEW worth AS SELECT sum(price * stock) AS total FROM dv.current_product;
        CREATE MATERIALIZED VIEW versions AS SELECT product_hk, max(stock) FROM dv.sat_product GROUP BY 1;
        CREATE MATERIALIZED VIEW everything AS SELECT * FROM dv.current_product;
        CREATE MATERIALIZED VIEW sales AS SELECT count(id) FROM dv.hub_sale;
        CREATE INDEX ON dv.sat_product (stock)""");
    estate.change(
        "ALTER TABLE product RENAME price TO cost; ALTER TABLE product RENAME TO article",
        "ALTER TABLE article ALTER stock TYPE bigint, ADD colour text DEFAULT 'red'",
        "ALTER TABLE sale DROP CONSTRAINT sale_pkey, ADD PRIMARY KEY (id, qty)",
        "UPDATE article SET stock = 20 WHERE id = 1; UPDATE sale SET qty = 2 WHERE id = 3");
    assertThat(estate.query("TABLE worth")).containsExactly("30.00");
    assertThat(estate.query("SELECT max FROM versions")).containsExactlyInAnyOrder("20", "null");
    assertThat(estate.query("SELECT cost, colour FROM everything WHERE id = 1"))
        .containsExactly("1.50|red");
    assertThat(estate.query("TABLE sales")).containsExactly("4");

    estate.change("ALTER TABLE article DROP cost");
    assertThatThrownBy(() -> estate.query("TABLE worth")).hasMessageContaining("suspended");
    Object question = estate.serai("SHOW CHANGES").rows().get(0).get("id");
    estate.serai("RESOLVE CHANGE " + question + " AS DERIVED (2)");
    assertThat(estate.query("TABLE worth")).containsExactly("40.00");

    estate.change("DROP TABLE article CASCADE");
    assertThatThrownBy(() -> estate.query("TABLE everything")).hasMessageContaining("suspended");
    assertThat(estate.count("versions")).isEqualTo(2);
    estate.change(
        "CREATE TABLE article (id int PRIMARY KEY, stock bigint); INSERT INTO article VALUES (1, 21)");
    assertThat(estate.query("TABLE worth")).containsExactly("42.00");
  }

  @Test
  void aSinkFollowsItsView() throws SQLException {
    open(Origin.LOCAL);
    estate.serai("CREATE MATERIALIZED VIEW cities AS SELECT * FROM dv.current_store");
    estate.serai("CREATE SINK out FROM cities TYPE jdbc WITH (" + estate.login() + ")");
    estate.change("ALTER TABLE store RENAME city TO town; ALTER TABLE store ADD n int DEFAULT 3");
    estate.serai("SYNC out");
    assertThat(estate.inPostgres("SELECT id, town, n FROM cities"))
        .containsExactlyInAnyOrder("1|Aleppo|3", "2|Bursa|3");
  }

  @ParameterizedTest
  @EnumSource
  void changesAreExplainedAndRecorded(Origin origin) throws SQLException {
    open(origin);
    estate.serai("CREATE MATERIALIZED VIEW worth AS SELECT sum(price) FROM dv.current_product");
    assertThat(estate.query("EXPLAIN CHANGE ALTER TABLE shop.product DROP price"))
        .contains(
            "dv|delete attribute|sat_product.price is no longer loaded, and keeps its history")
        .anyMatch(it -> it.startsWith("public.worth|suspended"));
    assertThat(estate.query("EXPLAIN CHANGE ALTER TABLE shop.product RENAME price TO cost"))
        .anyMatch(it -> it.startsWith("public.worth|text rewritten"));
    assertThat(estate.operators()).isEmpty();
    estate.change("ALTER TABLE store ALTER city SET NOT NULL", "ALTER TABLE store ADD n int");
    assertThat(
            estate.query(
                "SELECT kind, views ->> 'dv' FROM repository.schema_change WHERE column_name IS NOT NULL ORDER BY id"))
        .endsWith("CHANGED_NULLABILITY|null", "ADDED_COLUMN|add attribute");
    assertThat(estate.query("SHOW VAULT dv VERSIONS").get(1))
        .endsWith(
            "|add attribute|shop.store|sat_store.n is added, of type integer|archive.sat_store_v1");
  }

  @Test
  void aLocalTransactionReshapesTheVaultOnlyWhenItCommits() throws SQLException {
    open(Origin.LOCAL);
    assertThatThrownBy(
            () ->
                estate.serai(
                    "BEGIN; ALTER TABLE shop.store ADD n int; TABLE dv.current_store; COMMIT"))
        .hasMessageContaining("when this transaction commits");
    assertThat(estate.operators()).isEmpty();
    estate.assertCurrent("store");
  }
}
