package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What comparing answers with PostgreSQL's cannot show of arrays, rows and sets. */
class ArraysTest extends WarehouseFixture {

  @Test
  void tablesAndViewsKeepThemThroughARestartAndARename() {
    run(
        "CREATE TABLE post (tags text[] PRIMARY KEY, scores numeric(3,1)[] DEFAULT ARRAY[1, 2])",
        "INSERT INTO post VALUES ('{a,\"a long tag\"}')",
        "CHECKPOINT",
        "INSERT INTO post VALUES ('{}', '{{0.25}}')",
        "CREATE MATERIALIZED VIEW tagged AS SELECT tag, post FROM post LEFT JOIN unnest(tags) tag ON true",
        "ALTER TABLE post RENAME TO note");
    restart();
    assertThat(rows("SELECT tag, (post).scores FROM tagged"))
        .containsExactlyInAnyOrder("a|[1.0, 2.0]", "a long tag|[1.0, 2.0]", "null|[[0.3]]");
    fails("23505", "INSERT INTO note VALUES ('{}')");
  }

  @Test
  void aKeyGoesByTheValuesOfItsElements() {
    run("CREATE TABLE t (k numeric[] PRIMARY KEY)", "INSERT INTO t VALUES ('{1.0}')");
    fails("23505", "INSERT INTO t VALUES ('{1.00}')");
    assertThat(rows("SELECT k FROM t WHERE k = '{1}'")).containsExactly("[1.0]");
  }

  @Test
  void javaListsAndArraysAreParameters() {
    String query = "SELECT 2 = ANY ($1), $2::text[], $3::date[]";
    assertThat(
            rows(
                session.execute(
                    query, new long[] {1, 2}, List.of(Arrays.asList("a", null)), List.of())))
        .containsExactly("true|[[a, null]]|[]");
    fails("2202E", () -> session.execute("SELECT $1::int[]", List.of(List.of(1), List.of())));
  }

  @Test
  void aSetThatFailsMidwayIsRetractedWithItsRows() {
    run(
        "CREATE TABLE t (first timestamp)",
        "CREATE MATERIALIZED VIEW v AS"
            + " SELECT count(*) FROM t, generate_series(first, first + '1 day', '13 hours')",
        "INSERT INTO t VALUES ('2024-01-01'), ('294276-12-30 23:00')");
    fails("22008", "TABLE v");
    run("DELETE FROM t WHERE first > '2025-01-01'");
    assertThat(rows("TABLE v")).containsExactly("2");
  }

  @Test
  void aVastSeriesEndsWithItsLimitOrItsTimeout() {
    assertThat(rows("SELECT * FROM generate_series(1, 1e18::bigint) LIMIT 2"))
        .containsExactly("1", "2");
    run("SET statement_timeout = 50");
    fails("57014", "SELECT count(*) FROM generate_series(1, 1e18::bigint) n WHERE n < 0");
  }

  @Test
  void aLongArrayIsNotCopiedForEachOfItsElements() {
    run("CREATE TABLE t AS SELECT array_fill(2, ARRAY[1000000]) AS v");
    assertThat(rows("SELECT sum(v[i]) FROM t, generate_subscripts(v, 1) i"))
        .containsExactly("2000000");
  }

  @Test
  void valuesThatWouldNotFitAreRefused() {
    fails("54000", "SELECT array_fill(0, ARRAY[16777217])");
    fails("54000", "SELECT array_to_string(array_fill(0, ARRAY[100000]), repeat('x', 100000))");
  }

  @Test
  void aFunctionInAViewKeepsNoState() {
    run(
        "CREATE TABLE t (id integer, tags text[])",
        "CREATE MATERIALIZED VIEW v AS SELECT tag, n"
            + " FROM t LEFT JOIN unnest(tags) tag ON true, generate_series(1, id) n"
            + " WHERE tags[1] <> ALL (tags[2:]) OR id = ANY (tags::int[])");
    assertThat(rows("EXPLAIN MAINTENANCE v"))
        .anyMatch(line -> line.contains("Expand unnest(tags)"))
        .anyMatch(line -> line.contains("id = ANY (tags::integer[])"))
        .noneMatch(line -> line.contains("Index") || line.contains("Aggregate"));
  }
}
