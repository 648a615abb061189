package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VaultStatementsTest extends VaultBench {
  @BeforeEach
  void create() {
    run(
        """
        CREATE TABLE a (id int PRIMARY KEY, name text); INSERT INTO a VALUES (1, 'x');
        CREATE VAULT dv FROM s WITH (hash_algorithm = 'SHA-256', business_keys = 'a(id)')""");
  }

  @Test
  void showsAVault() {
    assertThat(rows("SHOW VAULTS"))
        .containsExactly("dv|s|current|1|1|0|1|automatedv|sha256|0|null");
    assertThat(rows("SHOW VAULT dv"))
        .contains(
            "hub|hub_a|s.a|id|1",
            "satellite|sat_a|s.a|name|1",
            "view|current_a|null|id, name|null");
    assertThat(rows("SHOW TABLES")).contains("dv|hub_a|vault|1|null");
    assertThat(rows("SELECT table_name FROM repository.dormant"))
        .noneMatch(it -> it.startsWith("dv."));
    List<String> tables = rows("SHOW VAULT dv");
    String definition = rows("SHOW CREATE VAULT dv").get(0).substring("dv|".length());
    assertThat(definition)
        .isEqualTo(
            "CREATE VAULT dv FROM s WITH (business_keys = 'a(id)', hash_algorithm = 'sha256')");
    run("DROP VAULT dv; " + definition);
    assertThat(rows("SHOW VAULT dv")).isEqualTo(tables);
  }

  @Test
  void explainsWithoutAChange() {
    List<String> schemas = rows("SHOW SCHEMAS");
    assertThat(rows("EXPLAIN CREATE VAULT other FROM s"))
        .contains("hub|hub_a|s.a|id|its primary key");
    assertThat(rows("SHOW SCHEMAS")).isEqualTo(schemas);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE VAULT dv FROM s                       | 42P06 | vault "dv" already exists
          CREATE VAULT t FROM s                        | 42P06 | schema "t" already exists
          CREATE VAULT archive FROM s                  | 42939 | reserved
          CREATE VAULT x FROM nil                      | 3F000 | "nil"
          CREATE VAULT x FROM dv                       | 42809 | source or a local schema
          SHOW VAULT nil                               | 42704 | "nil"
          DROP VAULT nil                               | 42704 | "nil"
          ALTER VAULT dv RENAME TO s                   | 42P06 | "s"
          DELETE FROM dv.sat_a                         | 42809 | Vault dv loads it
          TRUNCATE dv.sat_a                            | 42809 | belongs to vault
          DROP TABLE dv.sat_a CASCADE                  | 42809 | belongs to vault
          DROP VIEW dv.dim_a                           | 42809 | belongs to vault
          ALTER TABLE dv.sat_a DROP name               | 42809 | belongs to vault
          ALTER VIEW dv.dim_a RENAME TO x              | 42809 | belongs to vault
          CREATE OR REPLACE VIEW dv.dim_a AS SELECT 1  | 42809 | schema of vault
          ALTER TABLE a SET SCHEMA dv                  | 42809 | schema of vault
          CREATE PATHWAY p FROM s TO dv AS $$ $$       | 42809 | belongs to a vault
          COMMENT ON VAULT s IS 'x'                    | 42704 | "s"
          DROP SCHEMA dv CASCADE                       | 42809 | DROP VAULT
          DROP SCHEMA s                                | 2BP01 | vault dv depends
          """)
  void refuses(String statement, String state, String words) {
    assertRefused(statement, state, words);
    assertThat(rows("TABLE dv.current_a")).containsExactly("1|x");
  }

  @Test
  void skipsWhatIsOrIsNotThere() {
    assertThat(
            warehouse
                .execute("CREATE VAULT IF NOT EXISTS dv FROM t; DROP VAULT IF EXISTS nil")
                .notices())
        .extracting(Problem::message)
        .containsExactly(
            "vault \"dv\" already exists, skipping", "vault \"nil\" does not exist, skipping");
  }

  @Test
  void goesOnLoadingAfterRenames() {
    run(
        """
        CREATE MATERIALIZED VIEW public.m AS SELECT name FROM dv.dim_a;
        ALTER VAULT dv RENAME TO history; DROP SCHEMA t; ALTER SCHEMA s RENAME TO t""");
    run("UPDATE t.a SET name = 'y'");
    assertThat(rows("TABLE public.m")).containsExactlyInAnyOrder("x", "y");
    assertThat(rows("TABLE history.current_a")).containsExactly("1|y");
    assertThat(rows("SHOW VAULTS").get(0)).startsWith("history|t|current");
  }

  @Test
  void dropsReadersOnlyWithCascade() {
    run("CREATE INDEX ON dv.sat_a (name); CREATE MATERIALIZED VIEW public.m AS TABLE dv.current_a");
    assertRefused("DROP VAULT dv", "2BP01", "materialized view public.m depends on vault dv");
    run("DROP VAULT dv CASCADE; UPDATE a SET name = 'y'");
    assertThat(rows("SHOW MATERIALIZED VIEWS")).isEmpty();
    assertThat(rows("SHOW INDEXES")).noneMatch(it -> it.startsWith("dv"));
  }

  @Test
  void keepsItsHistoryWhenItsSchemaGoes() {
    run("UPDATE a SET name = 'y'");
    run("DROP SCHEMA s CASCADE");
    run("CREATE SCHEMA s; CREATE TABLE a (id int PRIMARY KEY); INSERT INTO a VALUES (2)");
    warehouse.close();
    open();
    assertThat(rows("SHOW VAULTS").get(0)).startsWith("dv||detached");
    assertThat(rows("SELECT id, name FROM dv.dim_a ORDER BY valid_from"))
        .containsExactly("1|x", "1|y");
  }

  @Test
  void takesAComment() {
    run("COMMENT ON VAULT dv IS 'Raw'");
    assertThat(rows("SELECT name, comment FROM repository.object_comment"))
        .containsExactly("dv|Raw");
  }

  @Test
  void keepsItsOptionsWhenItsSourceIsRenamed() {
    run(
        """
        CREATE TABLE t.t (id int PRIMARY KEY, "t.x" int, secret text); INSERT INTO t.t VALUES (1, 2, 'hush');
        CREATE VAULT own FROM t WITH (tables = 't.t', exclude_columns = 't.t.secret', satellites = 't("t.x") AS t');
        ALTER SCHEMA t RENAME TO "a""$b"; ALTER SCHEMA "a""$b" RENAME TO u""");
    run("ALTER TABLE u.t ADD more int DEFAULT 3");
    assertThat(rows("TABLE own.current_t")).containsExactly("1|2|3");
    assertThat(rows("SHOW CREATE VAULT own").get(0))
        .endsWith(
            "FROM u WITH (tables = 'u.t', exclude_columns = 'u.t(secret)', satellites = 't(\"t.x\") AS t')");
    run("ALTER SCHEMA u RENAME TO t");
  }

  @Test
  void followsChangesBetweenItsOwnRenames() {
    run("CREATE VIEW t.names AS SELECT name FROM dv.current_a; ALTER TABLE a RENAME name TO label");
    run("ALTER VAULT dv RENAME TO history");
    run("ALTER TABLE a RENAME label TO title; UPDATE a SET title = 'y'");
    run("ALTER VAULT history RENAME TO dv");
    assertThat(rows("TABLE t.names")).containsExactly("y");
    assertThat(rows("SELECT title, name FROM dv.dim_a ORDER BY valid_from"))
        .containsExactly("x|x", "y|y");
  }

  @Test
  void startsAgainIfATableIsAlteredMeanwhile() {
    run("CREATE TABLE t.big AS SELECT n AS id FROM generate_series(1, 20000) n");
    CompletableFuture<Void> creation =
        CompletableFuture.runAsync(() -> run("CREATE VAULT late FROM t"));
    for (int i = 0; i < 4; i++) {
      run("ALTER TABLE t.big ADD c" + i + " int DEFAULT 1");
    }
    creation.join();
    assertThat(rows("SELECT sum(c0 + c3) FROM late.current_big")).containsExactly("40000");
  }
}
