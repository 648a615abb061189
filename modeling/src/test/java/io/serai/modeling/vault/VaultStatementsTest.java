package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import java.util.List;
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
}
