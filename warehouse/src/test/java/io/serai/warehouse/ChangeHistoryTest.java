package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code repository.schema_change}, for local tables. */
class ChangeHistoryTest extends ChangeFixture {
  @Test
  void eachKindHasWhatWentAndWhatCame() {
    run("CREATE SCHEMA old", "CREATE TYPE mood AS ENUM ('sad')");
    long start = lastChange();
    run(
        "CREATE TABLE t (a int, b int)",
        "ALTER TABLE t ADD m mood",
        "ALTER TABLE t RENAME b TO c",
        "ALTER TABLE t ALTER c TYPE bigint",
        "ALTER TABLE t ALTER a SET NOT NULL, ALTER c SET NOT NULL",
        "ALTER TABLE t ALTER c SET DEFAULT 7",
        "ALTER TABLE t ADD PRIMARY KEY (a)",
        "ALTER TABLE t DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (a, c)",
        "ALTER TABLE t DROP CONSTRAINT t_pkey",
        "ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (a) REFERENCES orders",
        "ALTER TABLE t DROP CONSTRAINT f",
        "ALTER TYPE mood ADD VALUE 'ok'",
        "ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'",
        "ALTER TABLE t DROP c",
        "ALTER TABLE t RENAME TO u",
        "ALTER TABLE u SET SCHEMA old",
        "DROP TABLE old.u");
    assertThat(historyAfter(start, "kind, table_name, column_name, old_value, new_value, archive"))
        .containsExactly(
            "ADDED_TABLE|public.t|null|null|public.t|null",
            "ADDED_COLUMN|public.t|m|null|mood|null",
            "RENAMED_COLUMN|public.t|c|b|c|null",
            "RETYPED_COLUMN|public.t|c|integer|bigint|archive.t_c",
            "CHANGED_NULLABILITY|public.t|a|NULL|NOT NULL|null",
            "CHANGED_NULLABILITY|public.t|c|NULL|NOT NULL|null",
            "CHANGED_DEFAULT|public.t|c|null|7|null",
            "ADDED_KEY|public.t|null|null|(a)|null",
            "CHANGED_KEY|public.t|null|(a)|(a, c)|null",
            "DELETED_KEY|public.t|null|(a, c)|null|null",
            "ADDED_FOREIGN_KEY|public.t|null|null|f (a) REFERENCES public.orders (id)|null",
            "DELETED_FOREIGN_KEY|public.t|null|f (a) REFERENCES public.orders (id)|null|null",
            "ADDED_ENUM_LABEL|public.t|m|null|ok|null",
            "RENAMED_ENUM_LABEL|public.t|m|sad|blue|null",
            "DELETED_COLUMN|public.t|c|bigint|null|archive.t_c_16",
            "RENAMED_TABLE|public.u|null|public.t|public.u|null",
            "MOVED_TABLE|old.u|null|public.u|old.u|null",
            "DELETED_TABLE|old.u|null|old.u|null|archive.u");
    assertThat(historyAfter(start, "table_id"))
        .containsOnly(historyAfter(start, "table_id").get(0));
  }

  @Test
  void aRowHasItsTimeItsStatementAndItsSteps() {
    Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
    run("ALTER TABLE orders RENAME total TO gross");
    assertThat(historyAfter(1, "source, statement, steps, column_number"))
        .containsExactly(
            "null|ALTER TABLE orders RENAME total TO gross|renameAtt(<<orders, total>>, <<orders, gross>>);|4");
    assertThat(
            run("SELECT max(changed_at) FROM repository.schema_change")
                .value(OffsetDateTime.class)
                .toInstant())
        .isBetween(before, Instant.now());
  }

  @Test
  void aLongStatementIsCut() {
    run("ALTER TABLE orders ADD c text DEFAULT '" + "😀".repeat(20_000) + "'");
    assertThat(historyAfter(1, "length(statement), right(statement, 2)"))
        .containsExactly("10001|😀…");
  }

  @Test
  void eachEffectIsPutDownToTheChangeThatHadIt() {
    run("ALTER TABLE orders DROP total, ALTER note TYPE char(9), ADD more int");
    run("ALTER TABLE orders ADD total int");
    assertThat(
            historyAfter(
                1,
                "column_name, views ->> 'public.revenue', views ->> 'public.listing', views ->> 'public.notes'"))
        .containsExactly(
            "total|suspended|column lost|null",
            "note|null|null|rebuilt",
            "more|null|null|null",
            "total|resumed|column recovered|null");
  }

  @Test
  void aMaterializedViewOnItFollowsEachCommit() {
    run(
        "CREATE MATERIALIZED VIEW kinds AS SELECT kind, count(*) FROM repository.schema_change GROUP BY kind",
        "ALTER TABLE orders ADD a int, ADD b int");
    assertThat(rows("TABLE kinds")).containsExactlyInAnyOrder("ADDED_TABLE|1", "ADDED_COLUMN|2");
    restart();
    run("ALTER TABLE orders DROP a");
    assertThat(rows("TABLE kinds"))
        .containsExactlyInAnyOrder("ADDED_TABLE|1", "ADDED_COLUMN|2", "DELETED_COLUMN|1");
    assertThat(historyAfter(0, "id")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void whatIsRolledBackOrRefusedLeavesNoTrace() {
    run("BEGIN", "ALTER TABLE orders DROP total", "CREATE TABLE t (a int)");
    assertThat(shown("CHANGES", "column_name")).containsExactly("total");
    run("ROLLBACK");
    fails("22P02", "ALTER TABLE orders ALTER note TYPE int USING note::int");
    assertThat(historyAfter(1, "kind")).isEmpty();
    assertThat(rows("SHOW CHANGES")).isEmpty();
    assertThat(rows("SHOW ARCHIVE")).isEmpty();
    assertThat(rows("TABLE revenue")).containsExactly("36");
  }

  @Test
  void idsFollowTheOrderOfCommits() {
    try (Session other = warehouse.session()) {
      run("BEGIN", "ALTER TABLE orders DROP total");
      other.execute("CREATE TABLE t (a int)");
      run("COMMIT");
    }
    assertThat(historyAfter(1, "id, kind")).containsExactly("2|ADDED_TABLE", "3|DELETED_COLUMN");
    assertThat(shown("CHANGES", "id")).containsExactly("3");
    assertThat(shown("ARCHIVE", "change")).containsExactly("3", "3");
  }

  @Test
  void onlySeraiWritesIt() {
    for (String write :
        List.of(
            "DELETE FROM %s",
            "UPDATE %s SET kind = ''",
            "INSERT INTO %s (id) VALUES (9)",
            "TRUNCATE %s",
            "ALTER TABLE %s ADD a int",
            "DROP TABLE %s")) {
      fails("42809", write.formatted("repository.schema_change"));
    }
    fails("42501", "CREATE TABLE repository.mine (a int)");
    fails("42501", "DROP SCHEMA repository CASCADE");
    fails("42501", "ALTER SCHEMA repository RENAME TO mine");
    fails("42939", "CREATE SCHEMA archive");
    assertThat(historyAfter(0, "kind")).containsExactly("ADDED_TABLE");
  }

  @Test
  void itListsTheViewsThatACascadeDropped() {
    run(
        "CREATE TABLE t (a int, b int, c int)",
        "CREATE VIEW of_a AS SELECT a FROM t",
        "CREATE MATERIALIZED VIEW above AS TABLE of_a",
        "CREATE VIEW of_c AS SELECT c FROM t",
        "ALTER TABLE t DROP a CASCADE, DROP b CASCADE",
        "DROP TABLE t CASCADE");
    assertThat(
            rows(
                "SELECT column_name, views::text FROM repository.schema_change"
                    + " WHERE kind LIKE 'DELETED%' ORDER BY 1"))
        .containsExactly(
            "a|{\"public.of_a\": \"dropped\", \"public.above\": \"dropped\"}",
            "b|{}",
            "null|{\"public.of_c\": \"dropped\"}");
  }

  @Test
  void informationSchemaListsItAndShowTablesDoesNot() {
    assertThat(
            rows(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = 'repository'"))
        .contains("schema_change", "rejected_row", "load_audit");
    assertThat(rows("SHOW TABLES").toString() + rows("SHOW SCHEMAS"))
        .contains("orders")
        .doesNotContain("repository");
  }
}
