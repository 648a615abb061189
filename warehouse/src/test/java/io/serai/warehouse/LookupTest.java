package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.bind.Lookup;
import io.serai.sql.syntax.Parser;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Lookups that differ only in their keys share a plan, and must not show it. */
class LookupTest extends WarehouseFixture {
  private static final String ID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE t (k int PRIMARY KEY, g smallint, v varchar(2), c char(3), u uuid, d date,"
            + " n numeric(4,1))",
        "INSERT INTO t VALUES (1, 7, 'a', 'x', '"
            + ID
            + "', '2024-01-02', 2),"
            + " (2, 7, 'ab', 'y', NULL, current_date, 2.5), (-3, 8, '', NULL, NULL, NULL, NULL)");
    List.of("g", "v", "c", "u", "d", "n").forEach(it -> run("CREATE INDEX ON t (" + it + ")"));
  }

  @Test
  void onlyTheKeysMayDiffer() {
    assertThat(shape("SELECT v FROM t WHERE k = 1 AND v = 'a'"))
        .isEqualTo(shape("select  v from T where (k=-200) and v = ''"));
    assertThat(
            List.of(
                "SELECT v FROM t WHERE k = 1",
                "SELECT v FROM t WHERE k = 3000000000",
                "SELECT v FROM t WHERE k = '1'",
                "SELECT v FROM t WHERE g = 1",
                "SELECT v FROM t x WHERE k = 1",
                "SELECT v FROM s.t WHERE k = 1",
                "SELECT v AS w FROM t WHERE k = 1",
                "SELECT v.* FROM t WHERE k = 1",
                "SELECT v FROM t WHERE k = 1 ORDER BY g",
                "SELECT v FROM t WHERE k = 1 ORDER BY g DESC",
                "SELECT v FROM t WHERE k = 1 ORDER BY g NULLS FIRST",
                "SELECT v FROM t WHERE k = 1 ORDER BY g LIMIT 1",
                "SELECT v FROM t WHERE k = 1 ORDER BY g LIMIT 2",
                "SELECT v FROM t WHERE k = 1 ORDER BY g FETCH FIRST 2 ROWS WITH TIES"))
        .map(LookupTest::shape)
        .doesNotHaveDuplicates();
    assertThat(
            List.of(
                "SELECT v FROM t",
                "SELECT 1 FROM t WHERE k = 1",
                "SELECT DISTINCT v FROM t WHERE k = 1",
                "SELECT v FROM t x (v) WHERE k = 1",
                "SELECT v FROM t WHERE k = 1 OR k = 2",
                "SELECT v FROM t WHERE NOT k = 1",
                "SELECT v FROM t WHERE k = 1 AND g > 2",
                "SELECT v FROM t WHERE k = 1.5",
                "SELECT v FROM t WHERE k = 1 GROUP BY v",
                "SELECT v FROM t WHERE k = 1 ORDER BY 1",
                "SELECT v FROM t WHERE k = 1 OFFSET 1",
                "WITH t AS (SELECT 1 k) SELECT k FROM t WHERE k = 1"))
        .allMatch(sql -> Lookup.of(Parser.query(sql)) == null);
  }

  @Test
  void eachTextFindsWhatAScanFinds() {
    for (String test :
        List.of(
            "k = 1",
            "k = 2",
            "k = -3",
            "k = 4",
            "k = 4294967297",
            "k = '2'",
            "g = 7",
            "g = 65543",
            "g = 7 AND k = 2",
            "g = 7 AND g = 8",
            "g = 8 AND g = 8",
            "v = 'a'",
            "v = 'ab'",
            "v = 'abc'",
            "v = 'a '",
            "v = ''",
            "c = 'x'",
            "c = 'y    '",
            "u = '" + ID + "'",
            "d = '2024-01-02'",
            "d = 'today'",
            "n = 2",
            "n = 25",
            "n = 100000")) {
      assertThat(rows("SELECT * FROM t WHERE " + test + " ORDER BY k"))
          .as(test)
          .isEqualTo(rows("SELECT * FROM t WHERE (" + test + ") IS TRUE ORDER BY k + 0"));
    }
    assertThat(rows("SELECT k FROM t WHERE g = 7 ORDER BY k DESC LIMIT 1")).containsExactly("2");
  }

  @Test
  void anErrorPointsIntoItsOwnText() {
    for (String gap : List.of(" ", "     ")) {
      String missing = "SELECT" + gap + "absent FROM t WHERE k = 1";
      assertThat(fails("42703", missing).position()).isEqualTo(missing.indexOf("absent") + 1);
      String malformed = "SELECT k FROM t WHERE u =" + gap + "'no'";
      assertThat(fails("22P02", malformed).position()).isEqualTo(malformed.indexOf('\'') + 1);
    }
    fails("42883", "SELECT k FROM t WHERE v = 1");
  }

  @Test
  void followsTheTransactionAndTheCatalog() {
    assertThat(rows("SELECT v FROM t WHERE k = 1")).containsExactly("a");
    run("BEGIN", "INSERT INTO t (k, v) VALUES (5, 'e')");
    assertThat(rows("SELECT v FROM t WHERE k = 5")).containsExactly("e");
    run("ROLLBACK");
    assertThat(rows("SELECT v FROM t WHERE k = 5")).isEmpty();
    run("CREATE SCHEMA s", "CREATE TABLE s.t (k bigint PRIMARY KEY, v int)");
    run("INSERT INTO s.t VALUES (2, 20)", "SET search_path = s");
    assertThat(rows("SELECT v FROM t WHERE k = 2")).containsExactly("20");
  }

  @Test
  void aTextThatOnlyLooksLikeAnEarlierOneMeansWhatItSays() {
    String byText = "SELECT k FROM t WHERE v = ";
    assertThat(rows(byText + "'a'")).containsExactly("1");
    assertThat(rows(byText + "'ab'")).containsExactly("2");
    assertThat(rows(byText + "'a''b'")).isEmpty();
    assertThat(rows(byText + "'a'\n'b'")).containsExactly("2");
    assertThat(rows(byText + "'a' OR v = '' ORDER BY k")).containsExactly("-3", "1");
    fails("42601", byText + "'a");
    fails("22021", byText + "'\0'");

    String byKey = "/* 1 */ SELECT v FROM t WHERE k = ";
    assertThat(rows(byKey + "1;")).containsExactly("a");
    assertThat(rows(byKey + "002;")).containsExactly("ab");
    assertThat(rows(byKey + "-3;")).containsExactly("");
    assertThat(rows(byKey + "3;")).isEmpty();
    assertThat(rows(byKey + "4294967297;")).isEmpty();
    assertThat(rows(byKey + "18446744073709551617;")).isEmpty();
    fails("42601", byKey + "1x;");
    fails("42601", byKey + ";");
  }

  @Test
  void aLookupOutlivesItsIndexAndItsColumns() {
    assertThat(rows("SELECT k FROM t WHERE g = 8 ORDER BY n")).containsExactly("-3");
    run("DROP INDEX t_g_idx");
    assertThat(rows("SELECT k FROM t WHERE g = 7 ORDER BY n")).containsExactly("1", "2");
    run("ALTER TABLE t DROP COLUMN n");
    String longer = "SELECT k FROM t WHERE g = 1000 ORDER BY n";
    assertThat(fails("42703", longer).position()).isEqualTo(longer.length());
  }

  @Test
  void aValueThatFillsTheTableIsStillTestedWhenTheIndexGivesWayToAScan() {
    run(
        "INSERT INTO t (k, g, v) SELECT n, nullif(n % 3, 2), nullif(n % 3, 2)::text FROM generate_series(10, 6009) n");
    run("BEGIN", "UPDATE t SET g = 0, v = '0' WHERE k = 10");
    for (String end : List.of("SELECT 1", "COMMIT")) {
      run(end);
      assertThat(rows("SELECT count(*) FROM t WHERE g = 0")).containsExactly("2001");
      assertThat(rows("SELECT count(*) FROM t WHERE v = '0'")).containsExactly("2001");
      assertThat(rows("SELECT count(*) FROM t WHERE v = '0' AND g = 1")).containsExactly("0");
    }
  }

  private static Object shape(String sql) {
    return Lookup.of(Parser.query(sql)).shape();
  }
}
