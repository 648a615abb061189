package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the repository learns from a source's own catalog. */
class RemarksTest {
  @AutoClose private final Mirroring m = new Mirroring();

  RemarksTest() throws SQLException {
    m.write(
        """
        CREATE TABLE owner (id int PRIMARY KEY, email text UNIQUE);
        CREATE TABLE pet (id int PRIMARY KEY, owner int REFERENCES owner, kind text,
          size varchar(1) CHECK (size IN ('S', 'L')), pin text CHECK (pin <> 'hidden'));
        COMMENT ON TABLE pet IS 'Animals';
        COMMENT ON COLUMN pet.size IS 'By weight';
        COMMENT ON COLUMN pet.pin IS 'hidden';
        INSERT INTO pet (id, kind) SELECT i, 'kind' || i % 2 FROM generate_series(1, 40) i
        """);
    m.attach("exclude_columns = 'pet.pin'");
    m.sync();
  }

  private List<String> comments() throws SQLException {
    m.sync();
    return m.query(
        """
        SELECT comment FROM repository.entity WHERE table_name = '@.pet' AND comment IS NOT NULL
        UNION ALL
        SELECT comment FROM repository.attribute WHERE table_name = '@.pet' AND comment IS NOT NULL
        ORDER BY 1
        """);
  }

  private List<String> values() throws SQLException {
    return m.query("SELECT value FROM repository.domain_value WHERE source = '@' ORDER BY 1");
  }

  @Test
  void commentsStayCurrentAndAPersonsWins() throws SQLException {
    assertThat(comments()).containsExactly("Animals", "By weight");
    m.serai("COMMENT ON TABLE @.pet IS 'Mine'");
    m.write("COMMENT ON TABLE pet IS 'Pets'", "COMMENT ON COLUMN pet.size IS NULL");
    assertThat(comments()).containsExactly("Mine");
    m.serai("COMMENT ON TABLE @.pet IS NULL");
    assertThat(comments()).containsExactly("Pets");
  }

  @Test
  void rulesAndDomainsFollowTheSource() throws SQLException {
    String rules =
        "SELECT name FROM repository.business_rule WHERE table_name LIKE '@.%' AND kind IN ('check', 'unique')";
    assertThat(m.query(rules)).containsExactlyInAnyOrder("owner_email_key", "pet_size_check");
    assertThat(
            m.query("SELECT name FROM repository.relationship WHERE referenced_table = '@.owner'"))
        .containsExactly("pet_owner_fkey");
    assertThat(values()).containsExactly("L", "S", "kind0", "kind1");
    m.write("ALTER TABLE pet DROP CONSTRAINT pet_size_check, ADD CHECK (size IN ('M', 'S'))");
    m.sync();
    assertThat(values()).containsExactly("M", "S", "kind0", "kind1");
    m.serai("ALTER SOURCE @ SET (keep = 'nothing')");
    m.sync();
    assertThat(values()).containsExactly("M", "S");
  }

  @Test
  void anOlderInstallationLearnsToTellThem() throws SQLException {
    m.pause();
    m.write(
        """
        DROP FUNCTION %1$s.describe, %1$s.remarks_of;
        ALTER FUNCTION %1$s.describe_storage RENAME TO describe;
        COMMENT ON TABLE pet IS 'Unheard'
        """
            .formatted(m.installed()));
    m.resume();
    assertThat(comments()).containsExactly("By weight", "Unheard");
  }

  @Test
  void aLockedTableIsDescribedWithoutThem() throws SQLException {
    try (Connection locker = m.begin("LOCK TABLE pet")) {
      assertThat(
              m.atSource("SELECT %s.remarks_of('pet'::regclass) IS NULL".formatted(m.installed())))
          .containsExactly("t");
      locker.rollback();
    }
  }

  @Test
  void lineageRunsFromTheSourceToASink(@TempDir Path folder) throws SQLException {
    m.serai("CREATE MATERIALIZED VIEW @_kinds AS SELECT kind FROM @.pet WHERE size = 'S'");
    m.serai("CREATE SINK @_out FROM @_kinds TYPE files WITH (path = '%s')".formatted(folder));
    m.serai("COMMENT ON SINK @_out IS 'For finance'; COMMENT ON SOURCE @ IS 'The shop'");
    assertThat(
            m.query(
                "SELECT source_column || ' ' || role FROM repository.lineage WHERE target_table = '@_out' AND source_table = '@.pet'"))
        .containsExactlyInAnyOrder("kind value", "size filter");
    assertThat(
            m.query("SELECT comment FROM repository.object_comment WHERE name IN ('@', '@_out')"))
        .containsExactlyInAnyOrder("For finance", "The shop");
    String name = m.query("SELECT '@'").get(0);
    assertThat(m.query("SHOW OPENLINEAGE"))
        .anyMatch(it -> it.contains("\"postgres://" + name + '"'))
        .anyMatch(it -> it.contains("\"files://" + name + "_out\""));
    m.serai("DROP SINK @_out");
  }
}
