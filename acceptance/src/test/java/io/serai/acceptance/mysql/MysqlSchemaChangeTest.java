package io.serai.acceptance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DDL at the source, as it happens and after an outage. */
class MysqlSchemaChangeTest {
  private Mirroring source;

  @BeforeEach
  void createTable() throws SQLException {
    source = new Mirroring();
    source.write(
        """
        CREATE TABLE pet (id int PRIMARY KEY, name varchar(9), mass int, kind enum('cat', 'dog'));
        INSERT INTO pet VALUES (1, 'Tom', 4, 'cat'), (2, 'Rex', 30, 'dog')
        """);
  }

  @AfterEach
  void dropSource() throws SQLException {
    source.close();
  }

  @Test
  void commentsReachTheRepository() throws SQLException {
    source.write("ALTER TABLE pet COMMENT 'Animals'");
    source.attach();
    String table = "SELECT comment FROM repository.entity WHERE source = '@'";
    source.assertMirrored("pet");
    assertThat(source.query(table)).containsExactly("Animals");
    long reads = source.reads();
    source.write("ALTER TABLE pet COMMENT 'Pets'", "ALTER TABLE pet MODIFY mass int COMMENT 'kg'");
    source.assertMirrored("pet");
    assertThat(source.query(table)).containsExactly("Pets");
    assertThat(
            source.query(
                "SELECT column_name || ' ' || comment FROM repository.source_column WHERE source = '@' AND comment IS NOT NULL"))
        .containsExactly("mass kg");
    assertThat(source.changes()).isEmpty();
    assertThat(source.reads()).isEqualTo(reads);
  }

  @Test
  void statementsThatRanMeanwhileAreFollowedOneByOneWithNoRead() throws SQLException {
    source.attach();
    source.serai("CREATE MATERIALIZED VIEW @_total AS SELECT sum(mass) FROM @.pet");
    long reads = source.reads();
    source.writeWhilePaused(
        "ALTER TABLE pet ADD legs int DEFAULT 4 AFTER id, ADD tag char(3) NOT NULL FIRST",
        "INSERT INTO pet VALUES ('a', 3, 2, 'Pip', 1, NULL)",
        "ALTER TABLE pet CHANGE `MASS` weight int /* heavier */",
        "UPDATE pet SET weight = 5 WHERE id = 1",
        "CREATE TABLE IF NOT EXISTS pet (id int)",
        "/*!40000 ALTER TABLE pet MODIFY name varchar(300) AFTER kind, ADD INDEX (legs) */",
        "ALTER TABLE pet MODIFY kind enum('cat', 'dog', 'hen'), ADD (price decimal(6,2) DEFAULT 1.5, born date DEFAULT '2020-02-02')",
        "UPDATE pet SET kind = 'hen' WHERE id = 3",
        "RENAME TABLE pet TO animal",
        "DELETE FROM animal WHERE id = 2");
    source.assertMirrored("animal");
    assertThat(source.query("SELECT * FROM @_total")).containsExactly("6");
    assertThat(source.changes())
        .containsExactlyInAnyOrder(
            "ADDED_COLUMN pet legs",
            "ADDED_COLUMN pet tag",
            "RENAMED_COLUMN pet weight",
            "RETYPED_COLUMN pet name",
            "ADDED_COLUMN pet price",
            "ADDED_COLUMN pet born",
            "RENAMED_TABLE animal");
    assertThat(
            source.query(
                "SELECT statement FROM repository.schema_change WHERE source = '@' AND kind = 'RENAMED_COLUMN'"))
        .containsExactly("ALTER TABLE pet CHANGE `MASS` weight int");
    source.write(
        "ALTER TABLE animal DROP tag",
        "ALTER TABLE animal CHANGE legs weight int, CHANGE weight legs int");
    source.assertMirrored("animal");
    assertThat(source.reads()).isEqualTo(reads);
  }

  @Test
  void whateverMayChangeValuesUnloggedIsRead() throws SQLException {
    source.attach();
    for (String script :
        List.of(
            "ALTER TABLE pet ADD luck double DEFAULT (mass + 0.5)",
            "ALTER TABLE pet DROP luck, MODIFY mass decimal(5,1)",
            "SET sql_mode = ''; ALTER TABLE pet MODIFY name varchar(2); ALTER TABLE pet MODIFY name varchar(9)",
            "ALTER TABLE pet ADD a int DEFAULT 1; ALTER TABLE pet ALTER a SET DEFAULT 2",
            "ALTER TABLE pet MODIFY kind enum('dog', 'cat'); INSERT INTO pet VALUES (3, 'é', NULL, 1, 1)",
            "SET sql_mode = ''; ALTER TABLE pet MODIFY mass decimal(5,1) NOT NULL",
            "ALTER TABLE pet CONVERT TO CHARACTER SET latin1; UPDATE pet SET name = 'ü' WHERE id = 1",
            "ALTER TABLE pet DROP PRIMARY KEY; INSERT INTO pet SELECT * FROM pet; DELETE FROM pet ORDER BY id LIMIT 1;"
                + " DELETE FROM pet WHERE id > 1; ALTER TABLE pet ADD PRIMARY KEY (id)",
            "ALTER TABLE pet DROP PRIMARY KEY, ADD n int AUTO_INCREMENT PRIMARY KEY",
            "SET sql_mode = ANSI_QUOTES; ALTER TABLE \"pet\" RENAME COLUMN \"a\" TO \"b\"",
            "ALTER TABLE pet ADD twice int AS (id * 2) VIRTUAL")) {
      source.writeWhilePaused(script);
      source.assertMirrored("pet");
    }
  }

  @Test
  void tablesComeAndGo() throws SQLException {
    source.attach();
    String other = source.server.createDatabase("other");
    source.write(
        "CREATE TABLE twin LIKE pet; INSERT INTO twin SELECT * FROM pet",
        "CREATE TABLE copy AS SELECT id, name FROM pet",
        "CREATE TEMPORARY TABLE pet (a int); TRUNCATE pet; DROP TABLE pet");
    source.assertMirrored("pet", "twin", "copy");
    source.write(
        "RENAME TABLE twin TO %1$s.twin; DELETE FROM %1$s.twin WHERE id = 1; DROP TABLE copy"
            .formatted(other));
    assertThat(source.changes())
        .containsSubsequence(
            "ADDED_TABLE twin", "ADDED_TABLE copy", "DELETED_TABLE twin", "DELETED_TABLE copy");
    source.server.execute(other, "ALTER TABLE twin RENAME TO " + source.database + ".back");
    source.assertMirrored("back");
    source.serai("CREATE MATERIALIZED VIEW @_names AS SELECT name FROM @.pet");
    source.write(
        "RENAME TABLE pet TO tmp, back TO pet, tmp TO back", "UPDATE pet SET name = 'Max'");
    source.assertMirrored("pet", "back");
    assertThat(source.query("SELECT * FROM @_names")).containsExactly("Max");
  }

  @Test
  void partitionsAreFollowed() throws SQLException {
    source.write(
        "ALTER TABLE pet PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (2), PARTITION b VALUES LESS THAN (5))");
    source.attach();
    source.write(
        "ALTER TABLE pet ADD PARTITION (PARTITION c VALUES LESS THAN (9)); INSERT INTO pet (id) VALUES (7)",
        "CREATE TABLE spare LIKE pet; ALTER TABLE spare REMOVE PARTITIONING; INSERT INTO spare (id) VALUES (3)");
    for (String clause :
        List.of(
            "EXCHANGE PARTITION b WITH TABLE spare", "DROP PARTITION a", "TRUNCATE PARTITION c")) {
      source.assertMirrored("pet", "spare");
      source.write("ALTER TABLE pet " + clause);
    }
    source.assertMirrored("pet");
    assertThat(source.changes()).contains("ATTACHED_PARTITION pet", "DETACHED_PARTITION pet");
  }

  /** The statements of pt-online-schema-change and of gh-ost, which swap in one step or in two. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "_pet_new | _pet_old | RENAME TABLE pet TO _pet_old, _pet_new TO pet",
        "_pet_new | _pet_old | DROP TABLE pet; RENAME TABLE _pet_new TO pet",
        "_pet_gho | _pet_del | rename /* gh-ost */ table pet to _pet_del, _pet_gho to pet",
        "_pet_gho | _pet_del | ALTER TABLE pet RENAME _pet_del; DO sleep(0.1); ALTER TABLE _pet_gho RENAME pet"
      })
  void aToolsCopyStandsForTheTable(String copy, String old, String swap) throws SQLException {
    source.attach("exclude_columns = 'pet.name'");
    source.serai("CREATE MATERIALIZED VIEW @_total AS SELECT sum(mass) FROM @.pet");
    String script =
        """
        CREATE TABLE %1$s LIKE pet
        ALTER TABLE %1$s ADD cost int DEFAULT 7, CHANGE mass weight bigint, CHANGE name alias varchar(9)
        INSERT INTO %1$s (id, alias, weight, kind) SELECT * FROM pet
        %3$s
        DROP TABLE IF EXISTS %2$s
        UPDATE pet SET cost = 8 WHERE id = 1
        """
            .formatted(copy, old, swap);
    for (String statement : script.lines().toList()) {
      source.write(statement);
      assertThat(source.query("SELECT * FROM @_total")).containsExactly("34");
    }
    assertThat(source.query("SELECT * FROM @.pet")).containsExactly("1|4|cat|8", "2|30|dog|7");
    assertThat(source.changes())
        .containsExactlyInAnyOrder(
            "ADDED_COLUMN pet cost", "RENAMED_COLUMN pet weight", "RETYPED_COLUMN pet weight");
  }

  @Test
  void anExcludedColumnStaysOutOfACopyThatIsSwappedInLate() throws SQLException {
    source.attach("exclude_columns = 'pet.name'");
    source.write(
        "CREATE TABLE _pet_new LIKE pet; ALTER TABLE _pet_new RENAME COLUMN name TO alias",
        "INSERT INTO _pet_new SELECT * FROM pet; DROP TABLE pet");
    source.serai("SYNC @");
    assertThat(source.refusal("SELECT * FROM @.pet")).startsWith("42P01");
    source.write("RENAME TABLE _pet_new TO pet");
    assertThat(source.query("SELECT * FROM @.pet")).containsExactly("1|4|cat", "2|30|dog");
  }

  @Test
  void theChoiceHoldsThroughRenames() throws SQLException {
    source.write("CREATE TABLE unchosen (a int)");
    source.attach("tables = 'pet'", "exclude_columns = 'pet.name'");
    source.writeWhilePaused(
        "ALTER TABLE pet RENAME COLUMN name TO alias, ADD pin char(4) DEFAULT '1234'",
        "RENAME TABLE pet TO beast",
        "INSERT INTO beast (id, alias) VALUES (3, 'Zed')");
    assertThat(source.query("SELECT * FROM @.beast"))
        .containsExactly("1|4|cat|1234", "2|30|dog|1234", "3|null|null|1234");
    assertThat(source.query("SELECT statement FROM repository.schema_change WHERE source = '@'"))
        .noneMatch(it -> it.contains("1234"));
    assertThat(source.refusal("SELECT * FROM @.unchosen")).startsWith("42P01");

    source.write("SET sql_log_bin = 0", "ALTER TABLE beast RENAME COLUMN alias TO other");
    source.serai("ALTER SOURCE @ RELOAD TABLE beast");
    assertThat(source.query("SELECT * FROM @.beast WHERE id = 1")).containsExactly("1|4|cat|1234");
  }

  @Test
  void aForeignKeyThatCameMeanwhileStillCascades() throws SQLException {
    source.write(
        "CREATE TABLE toy (id int PRIMARY KEY, pet int); INSERT INTO toy VALUES (1, 1), (2, 2)");
    source.attach();
    source.writeWhilePaused(
        "ALTER TABLE toy ADD FOREIGN KEY (pet) REFERENCES pet (id) ON DELETE CASCADE",
        "RENAME TABLE pet TO a",
        "DELETE FROM a WHERE id = 1",
        "RENAME TABLE a TO b");
    source.assertMirrored("toy", "b");
    assertThat(source.changes()).anyMatch(it -> it.startsWith("ADDED_FOREIGN_KEY toy"));
    source.write("DELETE FROM b");
    source.assertMirrored("toy");
  }
}
