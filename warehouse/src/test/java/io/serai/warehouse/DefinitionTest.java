package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest extends WarehouseFixture {
  @BeforeEach
  void createRelations() {
    run(
        "CREATE TABLE t (a int PRIMARY KEY, \"B c\" varchar(5) NOT NULL DEFAULT 'it''s')",
        "INSERT INTO t VALUES (1)",
        "CREATE VIEW v AS SELECT t.a FROM t",
        "CREATE MATERIALIZED VIEW m WITH (max_staleness = '1 min') AS SELECT sum(a) FROM v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          42P07 | CREATE TABLE v (a int)
          42P07 | CREATE VIEW t AS SELECT 1
          42P07 | CREATE VIEW v AS SELECT 1 AS a
          42P07 | CREATE MATERIALIZED VIEW m AS SELECT 1
          42P07 | ALTER TABLE t RENAME TO v
          42P07 | ALTER TABLE t RENAME TO t
          42701 | CREATE TABLE u (a int, a text)
          42701 | CREATE TABLE u (a int, PRIMARY KEY (a, a))
          42703 | CREATE TABLE u (a int, PRIMARY KEY (b))
          42704 | CREATE TABLE u (a json PRIMARY KEY)
          3F000 | CREATE TABLE nowhere.u (a int)
          3F000 | DROP SCHEMA nowhere
          42P01 | DROP TABLE nothing
          42P01 | ALTER VIEW nothing RENAME TO u
          42809 | DROP TABLE v
          42809 | DROP VIEW m
          42809 | ALTER VIEW t RENAME TO u
          42809 | TRUNCATE m
          42809 | INSERT INTO m VALUES (1)
          42809 | CREATE OR REPLACE VIEW t AS SELECT 1
          2BP01 | DROP TABLE t
          2BP01 | DROP SCHEMA public
          42P06 | CREATE SCHEMA public
          42939 | CREATE SCHEMA pg_mine
          42P16 | CREATE OR REPLACE VIEW v AS SELECT 1 AS b
          42P16 | CREATE OR REPLACE VIEW v AS SELECT 1.5 AS a
          """)
  void refusesAndChangesNothing(String code, String statement) {
    fails(code, statement);
    assertThat(rows("SELECT * FROM m")).containsExactly("1");
    assertThat(rows("SHOW TABLES")).containsExactly("public|t|local|1|null");
    assertThat(rows("SHOW VIEWS"))
        .containsExactly(
            "public|m|true|current|1|null|0|0|0|0",
            "public|v|false|null|null|null|null|null|null|null");
  }

  @Test
  void ifExistsTurnsErrorsIntoNotices() {
    assertThat(
            notices("CREATE TABLE IF NOT EXISTS t (z int); DROP VIEW IF EXISTS nothing, no.such"))
        .containsExactly(
            "relation \"t\" already exists, skipping",
            "view \"nothing\" does not exist, skipping",
            "view \"such\" does not exist, skipping");
  }

  @Test
  void cascadeDropsWhatDependsAndANameTakenAgainStartsEmpty() {
    assertThat(notices("DROP TABLE t, t CASCADE"))
        .containsExactly("drop cascades to 2 other objects");
    run("CREATE TABLE t (a int)");
    restart();
    assertThat(rows("SELECT * FROM t")).isEmpty();
    assertThat(rows("SHOW VIEWS")).isEmpty();
  }

  @Test
  void viewsThatUseEachOtherAreDroppedTogether() {
    run(
        "CREATE SCHEMA s",
        "CREATE VIEW s.x AS SELECT a FROM t",
        "CREATE VIEW y AS SELECT a FROM s.x");
    run("CREATE VIEW s.z AS SELECT a FROM y");
    fails("2BP01", "DROP VIEW s.x, s.z");
    run("BEGIN", "DROP VIEW y, s.x, s.z", "ROLLBACK", "DROP SCHEMA s CASCADE");
    fails("42P01", "SELECT * FROM y");
    assertThat(rows("SHOW SCHEMAS")).containsExactly("public|null");
  }

  @Test
  void viewsFollowRenamesAcrossARestart() {
    run(
        "ALTER TABLE t RENAME TO \"Old T\"",
        "ALTER VIEW v RENAME TO t",
        "CREATE TABLE v (a int)",
        "ALTER MATERIALIZED VIEW m RENAME TO total",
        "ALTER SCHEMA public RENAME TO home");
    restart();
    run("INSERT INTO home.\"Old T\" VALUES (2)", "INSERT INTO home.v VALUES (100)");
    assertThat(rows("SELECT * FROM home.total")).containsExactly("3");
  }

  @Test
  void aReplacedViewMayGainColumns() {
    run("DROP MATERIALIZED VIEW m", "CREATE VIEW w AS SELECT * FROM v");
    run("CREATE OR REPLACE VIEW v AS SELECT a + 1 AS a, 5 AS b FROM t");
    assertThat(rows("SELECT * FROM w")).containsExactly("2");
    fails("42P17", "CREATE OR REPLACE VIEW v AS SELECT a, 5 AS b FROM w");
  }

  @Test
  void showCreateMakesTheSameAgain() {
    List<String> before = definitions();
    run("DROP TABLE t CASCADE");
    before.forEach(this::run);
    assertThat(definitions()).isEqualTo(before);
    run("INSERT INTO t VALUES (4)");
    assertThat(rows("SELECT * FROM t, m")).containsExactly("4|it's|4");
  }

  private List<String> definitions() {
    return Stream.of("TABLE t", "VIEW v", "MATERIALIZED VIEW m")
        .map(object -> run("SHOW CREATE " + object).rows().get(0).get("definition", String.class))
        .toList();
  }
}
