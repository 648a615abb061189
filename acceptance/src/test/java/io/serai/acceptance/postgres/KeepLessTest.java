package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.remote.Keep;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for a source that is not copied, whether auxiliary views are kept or nothing is. */
class KeepLessTest {
  private static final String SALES =
      "SELECT region, sum(amount) AS total, max(amount) FROM @.sale JOIN @.shop ON shop.id = shop GROUP BY 1";

  private Mirroring m;

  @BeforeEach
  void create() throws SQLException {
    m = new Mirroring();
    m.write(
        """
        CREATE TABLE shop (id int PRIMARY KEY, region varchar(9), note text);
        CREATE TABLE sale (id int PRIMARY KEY, shop int, amount int, note text);
        CREATE TABLE unused (id int PRIMARY KEY);
        INSERT INTO shop VALUES (1, 'north', 'a'), (2, 'south', 'b'), (3, 'north', 'c');
        INSERT INTO sale SELECT i, 1 + i % 3, i, 'n' || i FROM generate_series(1, 20) i""");
  }

  @AfterEach
  void drop() throws SQLException {
    m.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void aViewFollowsSchemaChanges(Keep keep) throws SQLException {
    attach(keep);
    m.createView("sales", SALES);
    m.assertViews("sales");
    for (String change :
        List.of(
            "ALTER TABLE sale RENAME amount TO price; UPDATE sale SET price = price + 1 WHERE id < 5",
            "ALTER TABLE shop RENAME TO store; UPDATE store SET region = 'east' WHERE id = 3",
            "ALTER TABLE sale ADD tax int DEFAULT 2; DELETE FROM sale WHERE id = 20",
            "UPDATE sale SET price = 50 WHERE id = 1; ALTER TABLE sale DROP note; DELETE FROM sale WHERE id = 2",
            "ALTER TABLE sale ADD serial_no serial; UPDATE sale SET shop = 2 WHERE id = 3",
            "ALTER TABLE sale DROP CONSTRAINT sale_pkey; INSERT INTO sale TABLE sale",
            "ALTER TABLE store REPLICA IDENTITY DEFAULT; UPDATE store SET region = 'west' WHERE id = 1",
            "TRUNCATE sale; INSERT INTO sale VALUES (1, 1, 7), (2, 2, 8), (3, 3, 9)")) {
      m.write(change);
      m.assertViews("sales");
    }
    m.write("UPDATE sale SET price = price * 2", "UPDATE store SET region = 'east'");
    m.assertViews("sales");
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void aViewFollowsRetypesSwapsAndALostSlot(Keep keep) throws SQLException {
    attach(keep);
    m.serai("CREATE MATERIALIZED VIEW @_sales AS " + SALES);
    for (String change :
        List.of(
            "UPDATE sale SET amount = 0 WHERE id = 1",
            "ALTER TABLE shop ALTER region TYPE text; UPDATE shop SET region = 'far, far north' WHERE id = 1",
            "ALTER TABLE sale ALTER amount TYPE numeric(9, 2) USING amount / 4.0",
            """
            CREATE TABLE shadow (LIKE sale INCLUDING ALL); INSERT INTO shadow SELECT * FROM sale WHERE id > 4;
            ALTER TABLE sale RENAME TO old; ALTER TABLE shadow RENAME TO sale; DROP TABLE old""",
            "UPDATE sale SET amount = amount + 1, shop = 2 WHERE id > 15")) {
      m.write(change);
      assertSales();
    }
    m.pause();
    m.write(
        "SELECT pg_drop_replication_slot('" + m.installed() + "')",
        "DELETE FROM sale WHERE id = 19; UPDATE shop SET region = 'lost' WHERE id = 2");
    m.resume();
    assertSales();
    m.write("DELETE FROM sale WHERE id = 18");
    assertSales();

    m.write("ALTER TABLE sale DROP amount");
    m.sync();
    assertThat(m.refusal("TABLE @_sales")).contains("suspended", "amount");
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void aViewFollowsPartitions(Keep keep) throws SQLException {
    m.write(
        """
        DROP TABLE sale;
        CREATE TABLE sale (id int PRIMARY KEY, shop int, amount int) PARTITION BY RANGE (id);
        CREATE TABLE early PARTITION OF sale FOR VALUES FROM (0) TO (10);
        CREATE TABLE late (amount int, shop int, id int PRIMARY KEY);
        INSERT INTO early VALUES (1, 1, 5), (2, 2, 6); INSERT INTO late VALUES (7, 1, 11), (8, 3, 12)""");
    attach(keep);
    m.createView("sales", SALES);
    m.assertViews("sales");
    for (String change :
        List.of(
            "ALTER TABLE sale ATTACH PARTITION late FOR VALUES FROM (10) TO (20)",
            "UPDATE sale SET id = 13, amount = 9 WHERE id = 1; UPDATE late SET shop = 2 WHERE id = 11",
            "CREATE TABLE last PARTITION OF sale DEFAULT; INSERT INTO sale VALUES (30, 1, 1), (31, 2, 2)",
            "UPDATE last SET amount = 40 WHERE id = 30; DELETE FROM last WHERE id = 31",
            "TRUNCATE early",
            "ALTER TABLE sale DETACH PARTITION late")) {
      m.write(change);
      m.assertViews("sales");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void errorsOfRowsComeAndGo(Keep keep) throws SQLException {
    attach(keep);
    m.createView("filtered", "SELECT id FROM @.sale WHERE 100 / amount > 10");
    m.createView("summed", "SELECT sum(100 / amount) FROM @.sale");
    m.createView(
        "joined", "SELECT region, 100 / amount AS n FROM @.sale JOIN @.shop ON shop.id = shop");
    m.assertViews("filtered", "summed", "joined");

    m.write("UPDATE sale SET amount = 0 WHERE id = 3");
    m.sync();
    for (String view : List.of("filtered", "summed", "joined")) {
      assertThat(m.refusal("TABLE @_" + view)).startsWith("22012");
    }
    m.write("DELETE FROM shop WHERE id = 1");
    m.assertViews("joined");
    m.write("UPDATE sale SET amount = 4 WHERE id = 3");
    m.assertViews("filtered", "summed", "joined");
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void queriesGoToTheSourceAndOnlyTablesInUseSendOldValues(Keep keep) throws SQLException {
    attach(keep);
    m.assertMirrored("sale", "shop");
    m.createView("sales", SALES);
    m.createView("shops", "SELECT count(*) FROM @.shop WHERE region = 'north'");
    m.assertViews("sales", "shops");
    assertThat(m.query("VERIFY @_sales")).isEmpty();
    assertThat(m.query("SELECT note FROM @.sale WHERE id = 7 OR note = 'x''; --'"))
        .containsExactly("n7");
    awaitIdentities("f", "f", "d");

    m.serai("DROP MATERIALIZED VIEW @_sales");
    awaitIdentities("d", "f", "d");
    m.serai("ALTER SOURCE @ SET (keep = 'copy')");
    awaitIdentities("d", "d", "d");
    m.serai("ALTER SOURCE @ SET (keep = '" + keep + "')");
    m.write("UPDATE shop SET region = 'north'");
    m.assertViews("shops");
    awaitIdentities("d", "f", "d");
    m.serai("DROP SOURCE @ CASCADE");
    assertThat(identities()).containsExactly("d", "d", "d");
  }

  private void attach(Keep keep) throws SQLException {
    m.attach("keep = '" + keep + "'");
  }

  /** A plain view at the source would forbid these changes. */
  private void assertSales() throws SQLException {
    m.sync();
    assertThat(m.query("TABLE @_sales"))
        .containsExactlyInAnyOrderElementsOf(m.atSource(SALES.replace("@.", "")));
  }

  private List<String> identities() throws SQLException {
    return List.of(
        m.replicaIdentity("sale"), m.replicaIdentity("shop"), m.replicaIdentity("unused"));
  }

  private void awaitIdentities(String... expected) {
    Mirroring.eventually(() -> identities().equals(List.of(expected)));
  }
}
