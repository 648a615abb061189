package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowChangeTest extends WarehouseFixture {
  private static final String UPSERT = " ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n";

  @BeforeEach
  void createTable() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL DEFAULT 7)",
        "INSERT INTO t VALUES (1, 10), (2, 20)",
        "CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM t");
  }

  @Test
  void returningSeesWhatWasWrittenOrDeleted() {
    assertThat(rows("INSERT INTO t VALUES (3) RETURNING id + n")).containsExactly("10");
    assertThat(rows("UPDATE t SET n = n + 1 WHERE id = 3 RETURNING n")).containsExactly("8");
    assertThat(rows("DELETE FROM t WHERE id = 3 RETURNING t::text")).containsExactly("(3,8)");
    assertThat(rows("DELETE FROM t WHERE id = 3 RETURNING *")).isEmpty();
    fails("42803", "DELETE FROM t RETURNING sum(n)");
  }

  @Test
  void returningGivesTheRandomValueThatWasStored() {
    run("CREATE TABLE u (id uuid PRIMARY KEY DEFAULT gen_random_uuid())");
    assertThat(rows("INSERT INTO u DEFAULT VALUES RETURNING id")).isEqualTo(rows("TABLE u"));
  }

  @Test
  void doNothingKeepsTheFirstOfEqualKeys() {
    run("CREATE TABLE d (k numeric PRIMARY KEY)", "INSERT INTO d VALUES (1.0)");
    assertThat(
            rows("INSERT INTO d VALUES (1.00), (2.00), (2.0) ON CONFLICT DO NOTHING RETURNING k"))
        .containsExactly("2.00");
    assertThat(rows("SELECT k FROM d ORDER BY k")).containsExactly("1.0", "2.00");
  }

  @Test
  void doUpdateChangesOrAddsEachKeyOnce() {
    assertThat(rows("INSERT INTO t VALUES (1, 1), (3, 3)" + UPSERT + " RETURNING n"))
        .containsExactlyInAnyOrder("11", "3");
    fails("21000", "INSERT INTO t VALUES (1, 1), (1, 2)" + UPSERT);
    fails("21000", "INSERT INTO t VALUES (9, 1), (9, 1)" + UPSERT);
    fails("23502", "INSERT INTO t VALUES (1, NULL) ON CONFLICT (id) DO UPDATE SET n = 0");
    fails("23505", "INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 2");
    fails("42P10", "INSERT INTO t VALUES (1) ON CONFLICT (n) DO NOTHING");
    fails("42704", "INSERT INTO t VALUES (1) ON CONFLICT ON CONSTRAINT other DO NOTHING");
    fails("42601", "INSERT INTO t VALUES (1) ON CONFLICT DO UPDATE SET n = 0");
    assertThat(rows("TABLE total")).containsExactly("34");
  }

  @Test
  void eachCopyOfARowChangesOnceHoweverManyMatchesItHas() {
    run("CREATE TABLE bag (a int, j json)", "INSERT INTO bag VALUES (1, '1'), (1, '1'), (5, '1')");
    assertThat(rows("UPDATE bag SET a = a + 1 FROM t WHERE a <= t.id RETURNING a"))
        .containsExactly("2", "2");
    assertThat(rows("DELETE FROM bag USING t WHERE a < t.n RETURNING a"))
        .containsExactlyInAnyOrder("2", "2", "5");
  }

  @Test
  void explainAnalyzeRunsTheStatement() {
    assertThat(rows("EXPLAIN (ANALYZE off, COSTS false) DELETE FROM t")).doesNotContain("Rows: 2");
    assertThat(rows("EXPLAIN ANALYZE VERBOSE TABLE t")).contains("Rows: 2");
    assertThat(rows("EXPLAIN (ANALYZE) DELETE FROM t WHERE id = 1 RETURNING *"))
        .contains("Rows: 1");
    assertThat(rows("TABLE total")).containsExactly("20");
    fails("42601", "EXPLAIN (FAST) TABLE t");
  }
}
