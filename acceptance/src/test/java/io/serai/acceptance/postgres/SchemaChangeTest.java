package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A change of definition stops the source, and never lets a wrong row through. */
class SchemaChangeTest {
  @AutoClose private final Mirroring m = new Mirroring();

  SchemaChangeTest() throws SQLException {
    m.write(
        "CREATE TYPE diet AS ENUM ('hay', 'meat'); CREATE DOMAIN grams AS int",
        "CREATE TABLE pet (id int PRIMARY KEY, mass grams, legs int, eats diet)",
        "INSERT INTO pet VALUES (1, 30, 4, 'hay')");
    m.attach();
    m.sync();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ALTER TABLE pet ADD tails int DEFAULT 1        | column "tails" was added
          DROP DOMAIN grams CASCADE                      | column "mass" was dropped
          ALTER TABLE pet ALTER legs TYPE bigint         | from type integer to bigint
          ALTER TYPE diet RENAME VALUE 'hay' TO 'grass'  | other labels
          ALTER TABLE pet DROP CONSTRAINT pet_pkey       | its key has changed
          CREATE TABLE dog () INHERITS (pet)             | its key has changed
          ALTER SCHEMA public RENAME TO zoo              | it was dropped, renamed, moved
          DROP TABLE pet; CREATE TABLE pet (id int)      | it was dropped
          SET session_replication_role = replica; ALTER TABLE pet RENAME TO beast | "beast"
          """)
  void stopsTheSourceWithTheRowsFromBefore(String ddl, String cause) throws SQLException {
    m.pause();
    m.write("INSERT INTO pet VALUES (2, 5, 2)", "INSERT INTO pet VALUES (3); " + ddl);
    m.resume();
    assertThat(m.refusal("SYNC @")).contains(m.name, "schema change", "\"pet\"", cause, "Undo");
    assertThat(m.status()).contains("|failed|");
    assertThat(m.query("SELECT * FROM @.pet ORDER BY id"))
        .containsExactly("1|30|4|hay", "2|5|2|null");
  }

  @Test
  void carriesOnOnceTheChangeIsUndone() throws SQLException {
    String swap =
        "ALTER TABLE pet RENAME mass TO x; ALTER TABLE pet RENAME legs TO mass;"
            + "ALTER TABLE pet RENAME x TO legs";
    m.write(swap, "UPDATE pet SET legs = 99");
    assertThat(m.refusal("SYNC @")).contains("\"mass\" was renamed to \"legs\"");
    assertThat(m.serai("SELECT * FROM @.pet")).anyMatch(notice -> notice.contains("down since"));
    m.write(swap);
    m.assertMirrored("pet");
  }

  @Test
  void valuesThatChangeWithoutRowEventsAreReadAgain() throws SQLException {
    m.write(
        "CREATE TYPE size AS ENUM ('s'); CREATE TYPE carton AS (sizes size[])",
        "CREATE TABLE crate AS SELECT '({s})'::carton");
    m.sync();
    m.write(
        "ALTER TABLE pet ALTER legs TYPE int USING legs * 2",
        "ALTER TYPE size RENAME VALUE 's' TO 'small'");
    m.assertMirrored("pet", "crate");
  }

  @Test
  void otherDdlCostsNoRead() throws SQLException {
    m.write("CREATE TABLE log (at int) PARTITION BY LIST (at); CREATE SCHEMA other");
    m.sync();
    // A read would have to wait for this transaction.
    try (Connection open = m.begin("SELECT pg_current_xact_id()")) {
      m.write(
          "CREATE INDEX ON pet (mass); COMMENT ON TABLE pet IS 'x'; GRANT SELECT ON pet TO PUBLIC",
          "ALTER TABLE pet ALTER legs SET DEFAULT 4, ADD CHECK (legs >= 0), SET (fillfactor = 80)",
          "BEGIN; ALTER TABLE pet ADD undone int; ROLLBACK",
          "VACUUM FULL pet",
          "CREATE TABLE other.t (n int); ALTER TABLE other.t ALTER n TYPE text; DROP TABLE other.t",
          "CREATE TEMP TABLE pet (n int); ALTER TABLE pet ADD m int; DROP TABLE pet",
          "CREATE TABLE log_1 PARTITION OF log FOR VALUES IN (1); INSERT INTO log VALUES (1)",
          "INSERT INTO pet VALUES (2)");
      m.assertMirrored("pet", "log");
      open.rollback();
    }
  }

  @Test
  void aMessageWithoutTheTokenIsIgnored() throws SQLException {
    String emit = "SELECT pg_logical_emit_message(%s, '" + m.installed() + "', '%s')";
    m.write(
        emit.formatted(true, "1 {\"kind\": \"unheard of, and longer than any token\"}"),
        emit.formatted(true, ""),
        emit.formatted(false, "outside any transaction"),
        "INSERT INTO pet VALUES (2)");
    m.assertMirrored("pet");
    assertThat(m.status()).contains("|running|");
  }

  @Test
  void whatIsTakenOutOfCaptureIsPutBackAndReadAgain() throws SQLException {
    String installed = m.installed();
    int legs = 10;
    for (String tampering :
        new String[] {
          "ALTER PUBLICATION %s DROP TABLE pet",
          "ALTER EVENT TRIGGER %s_rewrite DISABLE; ALTER TABLE pet ALTER mass TYPE grams USING 7",
          "REFRESH MATERIALIZED VIEW %s.token; ALTER TABLE pet ALTER mass TYPE grams USING 8",
          "DROP PUBLICATION %s",
          "DROP SCHEMA %s CASCADE"
        }) {
      m.write(tampering.formatted(installed), "UPDATE pet SET legs = " + legs++);
      m.assertMirrored("pet");
    }
  }
}
