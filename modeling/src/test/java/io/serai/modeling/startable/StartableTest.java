package io.serai.modeling.startable;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statements, the shapes of stars, and schema changes. */
class StartableTest extends StarBench {
  private static final String CREATE =
      "CREATE STARTABLE wide FROM sale WITH (partition = 'year', buckets = 'region_name')";

  @Test
  void prefixesOnlyTheColumnsOfDimensionsThatClash() {
    run("CREATE STARTABLE wide FROM s.sale");
    assertThat(String.join(" ", columns("wide")))
        .isEqualTo(
            "id store_id sold amount store_id_2 store_name region_id region_id_2 region_name"
                + " day_key year");
    assertExact("wide", "sale");
  }

  @Test
  void cutsANameThatItsPrefixMakesTooLong() {
    String name = "n".repeat(63);
    run("ALTER TABLE sale ADD %s int; ALTER TABLE day ADD %s int".formatted(name, name));
    run(CREATE + "; ALTER TABLE store ADD " + name + " int");
    assertThat(columns("wide")).contains(name, "day_" + "n".repeat(59), "store_" + "n".repeat(57));
    assertExact("wide", "sale");
  }

  @Test
  void followsSeveralKeysToOneTableAndEndsAtCycles() {
    run(
        """
        CREATE TABLE team (code text UNIQUE, captain int);
        CREATE TABLE person (
          no int PRIMARY KEY, boss_id int REFERENCES person, team text REFERENCES team (code));
        ALTER TABLE team ADD FOREIGN KEY (captain) REFERENCES person;
        CREATE TABLE trip (start_id int REFERENCES day, end_id int REFERENCES day);
        INSERT INTO team VALUES ('a', NULL), (NULL, NULL), (NULL, NULL);
        INSERT INTO person VALUES (1, 1, 'a'), (2, 1, NULL);
        INSERT INTO trip VALUES (1, 20), (1, 20), (NULL, 1);
        CREATE STARTABLE staff FROM person; CREATE STARTABLE trips FROM trip""");
    assertThat(String.join(" ", columns("trips")))
        .isEqualTo("start_id end_id start_day_key start_year end_day_key end_year");
    assertThat(String.join(" ", columns("staff")))
        .isEqualTo(
            "no boss_id team boss_no boss_boss_id boss_team code captain captain_no"
                + " captain_boss_id captain_team");
    run("UPDATE team SET captain = 2; UPDATE person SET team = 'a'; UPDATE day SET year = 1");
    run("INSERT INTO trip VALUES (1, 20)");
    assertExact("staff", "person");
    assertExact("trips", "trip");
  }

  @Test
  void takesNamedJoinsInThePlaceOfForeignKeys() {
    run(
        """
        CREATE TABLE visit (shop bigint, n int); INSERT INTO visit VALUES (1, 1), (99, 2);
        CREATE STARTABLE wide FROM visit
          WITH (joins = 'store.id = visit.shop, s.store.region_id = region.id')""");
    assertThat(rows("SELECT n, region_name FROM wide ORDER BY n"))
        .containsExactly("1|region 1", "2|null");
    run("INSERT INTO store VALUES (99, 'new', 2)");
    assertThat(rows("SELECT region_name FROM wide WHERE n = 2")).containsExactly("region 2");
  }

  @Test
  void showsAStatementThatMakesItAgain() {
    run(CREATE + "; COMMENT ON STARTABLE wide IS 'sales'");
    run("ALTER STARTABLE wide RENAME TO \"Wide\"; ALTER TABLE store RENAME region_id TO area");
    List<String> columns = columns("\"Wide\"");
    String definition = rows("SHOW CREATE STARTABLE \"Wide\"").get(0).split("\\|")[1];
    run("DROP STARTABLE \"Wide\"");
    assertThat(rows("SHOW STARTABLES")).isEmpty();
    run(definition);
    assertThat(columns("\"Wide\"")).isEqualTo(columns);
    assertThat(rows("SHOW STARTABLES").get(0))
        .startsWith("s|Wide|s.sale|year|region_name|current|3000|0|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE STARTABLE wide FROM sale | 42P07 | already exists
          CREATE STARTABLE w FROM wide | 42809 | not a table
          CREATE STARTABLE w FROM sale WITH (partition = 'name') | 42703 | store_name, region_name
          CREATE STARTABLE w FROM sale WITH (partition = 'id', buckets = 'id') | 42701 | twice
          CREATE STARTABLE w FROM sale WITH (buckets = 'id;') | 22023 | invalid value
          CREATE STARTABLE w FROM sale WITH (order = 'id') | 22023 | partition, buckets, joins
          CREATE STARTABLE w FROM sale WITH (joins = 'sale.amount = day.year') | 42830 | UNIQUE
          CREATE STARTABLE w FROM sale WITH (joins = 'sale.sold > day.day_key') | 22023 | equate
          CREATE STARTABLE w FROM sale WITH (joins = 'store.id = region.id') | 22023 | no join leads
          ALTER STARTABLE wide SET (joins = '') | 22023 | unrecognized
          ALTER STARTABLE wide RENAME amount TO sum | 42809 | from its tables
          ALTER STARTABLE sale SET (buckets = 'id') | 42809 | not a startable
          CREATE OR REPLACE MATERIALIZED VIEW wide AS SELECT 1 | 42809 | not a materialized view
          CREATE OR REPLACE STARTABLE sale FROM store | 42809 | not a startable
          DROP MATERIALIZED VIEW wide | 42809 | DROP STARTABLE
          DROP TABLE sale | 2BP01 | wide
          DELETE FROM wide | 42809 | wide
          """)
  void refuses(String sql, String state, String words) {
    run(CREATE + "; CREATE STARTABLE IF NOT EXISTS wide FROM store");
    assertRefused(sql, state, words);
  }

  @Test
  void followsSchemaChanges() {
    run(
        CREATE
            + "; CREATE MATERIALIZED VIEW sums AS SELECT year, sum(amount) FROM wide GROUP BY 1");
    assertExact("wide", "sale");
    run("ALTER TABLE day RENAME year TO yr; INSERT INTO sale VALUES (0, 1, 1, 1)");
    assertThat(shown("state")).isEqualTo("current");
    assertThat(shown("partition")).isEqualTo("yr");
    run("ALTER TABLE day ADD amount int DEFAULT 7; ALTER TABLE sale ADD note text");
    assertThat(rows("SELECT amount, day_amount, note FROM wide WHERE id = 0"))
        .containsExactly("1|7|null");
    run("ALTER TABLE region DROP name");
    assertThat(columns("wide")).contains("name").doesNotContain("region_name", "store_name");
    assertThat(shown("buckets")).isEqualTo("");
    run("ALTER TABLE sale ALTER amount TYPE numeric; ALTER TABLE sale DROP CONSTRAINT sale_pkey");
    assertExact("wide", "sale");
    run("INSERT INTO sale SELECT * FROM sale WHERE id < 5");
    run("DELETE FROM sale WHERE id = 1");
    assertExact("wide", "sale");
    assertThat(rows("VERIFY sums")).isEmpty();
  }

  @Test
  void isReplacedUnderItsReaders() {
    run(CREATE);
    run("CREATE MATERIALIZED VIEW sums AS SELECT year, sum(amount) FROM wide GROUP BY 1");
    String replace = "CREATE OR REPLACE STARTABLE wide FROM sale WITH (%s)";
    run(replace.formatted("partition = 'amount'"));
    assertThat(shown("partition")).isEqualTo("amount");
    String onlyDays = replace.formatted("buckets = 'year', joins = 'sale.sold = day.day_key'");
    assertRefused(onlyDays, "42P16", "sums");
    run("ALTER TABLE sale DROP store_id");
    assertThat(shown("state")).isEqualTo("suspended");
    run(onlyDays);
    assertThat(columns("wide")).containsExactly("id", "sold", "amount", "day_key", "year");
    run("UPDATE day SET year = 1 WHERE day_key < 9");
    restart();
    assertThat(shown("buckets")).isEqualTo("year");
    assertExact("wide", "sale");
    assertThat(rows("SELECT sum FROM sums WHERE year = 1"))
        .isEqualTo(rows("SELECT sum(amount) FROM sale WHERE sold < 9"));
    assertThat(rows("SHOW CHANGES")).isEmpty();
  }

  @Test
  void isBuiltAgainAfterAPause() throws JMException {
    run(CREATE);
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName bean =
        beans
            .queryNames(new ObjectName("serai:type=View,schema=s,name=wide,*"), null)
            .iterator()
            .next();
    beans.invoke(bean, "pause", null, null);
    run("DELETE FROM sale WHERE id < 100; SYNC");
    assertRefused("TABLE wide", "55000", "paused");
    beans.invoke(bean, "resume", null, null);
    run("SYNC");
    assertExact("wide", "sale");
  }

  @Test
  void canBeIndexedAndExplained() {
    run(CREATE + "; CREATE INDEX ON wide (id)");
    run("UPDATE store SET name = 'moved' WHERE id = 7");
    assertThat(rows("SELECT store_name FROM wide WHERE id = 7")).containsExactly("moved");
    assertThat(rows("EXPLAIN SELECT * FROM wide WHERE id = 7").get(0))
        .contains("Index scan s.wide");
    assertThat(rows("EXPLAIN MAINTENANCE wide"))
        .endsWith("  The Startable in the order of (year, region_name)");
  }
}
