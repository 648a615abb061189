package io.serai.warehouse.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.WarehouseFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnnotationTest extends WarehouseFixture {
  @BeforeEach
  void createObjects() {
    run(
        """
        CREATE SCHEMA s;
        CREATE TYPE e AS ENUM ('x');
        CREATE TABLE s.t (id int PRIMARY KEY, a text CONSTRAINT u UNIQUE, b int CONSTRAINT k CHECK (b > 0));
        CREATE INDEX i ON s.t (b);
        CREATE VIEW v AS SELECT a, b FROM s.t
        """);
  }

  private List<String> descriptions() {
    return rows("SELECT description FROM pg_description");
  }

  @Test
  void commentsFollowRenamesAndGoWithTheirObjects() {
    List<String> objects =
        List.of(
            "SCHEMA s",
            "TYPE e",
            "TABLE s.t",
            "COLUMN s.t.b",
            "CONSTRAINT k ON s.t",
            "INDEX s.i",
            "INDEX s.u",
            "INDEX s.t_pkey",
            "VIEW v",
            "COLUMN v.a");
    objects.forEach(it -> run("COMMENT ON %s IS '%s'".formatted(it, it)));
    run(
        "ALTER TABLE s.t RENAME b TO c",
        "ALTER TABLE s.t RENAME CONSTRAINT k TO l",
        "ALTER TABLE s.t RENAME CONSTRAINT u TO w",
        "ALTER TABLE s.t ALTER c TYPE numeric",
        "ALTER TABLE s.t RENAME TO t2",
        "ALTER INDEX s.i RENAME TO j",
        "ALTER SCHEMA s RENAME TO z");
    restart();
    assertThat(descriptions()).containsExactlyInAnyOrderElementsOf(objects);
    assertThat(
            rows(
                "SELECT obj_description('z.t2'::regclass, 'pg_class'), col_description('z.t2'::regclass, 3), obj_description('z'::regnamespace), col_description('v'::regclass, 2)"))
        .containsExactly("TABLE s.t|COLUMN s.t.b|SCHEMA s|null");
    assertThat(
            rows(
                "SELECT table_name, column_name FROM repository.attribute WHERE comment IS NOT NULL"))
        .containsExactlyInAnyOrder("z.t2|c", "public.v|a");
    run("DROP SCHEMA z CASCADE", "CREATE SCHEMA z", "DROP TYPE e");
    assertThat(engine().catalog().annotations().comments()).isEmpty();
  }

  @Test
  void aCommentIsTransactionalAndShownWithTheDefinition() {
    run("BEGIN", "ALTER TABLE s.t ADD d int", "COMMENT ON COLUMN s.t.d IS 'new'");
    assertThat(descriptions()).containsExactly("new");
    run("ROLLBACK");
    assertThat(descriptions()).isEmpty();

    run("COMMENT ON VIEW v IS 'it''s'; COMMENT ON COLUMN v.b IS 'b'; COMMENT ON COLUMN v.a IS 'a'");
    run("COMMENT ON COLUMN v.a IS ''", "CREATE OR REPLACE VIEW v AS SELECT a, b, id FROM s.t");
    String definition = (String) run("SHOW CREATE VIEW v").rows().get(0).values().get(1);
    run("DROP VIEW v", definition);
    assertThat(descriptions()).containsExactly("it's", "b");
    run("COMMENT ON VIEW v IS NULL");
    assertThat(descriptions()).containsExactly("b");
  }

  @Test
  void refusesACommentAsPostgresDoes() {
    fails("42P01", "COMMENT ON TABLE nothing IS 'x'");
    fails("42809", "COMMENT ON TABLE v IS 'x'");
    fails("42809", "COMMENT ON INDEX v IS 'x'");
    fails("42703", "COMMENT ON COLUMN v.z IS 'x'");
    fails("42601", "COMMENT ON COLUMN a IS 'x'");
    fails("42704", "COMMENT ON CONSTRAINT z ON s.t IS 'x'");
    fails("3F000", "COMMENT ON SCHEMA z IS 'x'");
    fails("42704", "COMMENT ON SOURCE s IS 'x'");
    fails("0A000", "COMMENT ON FUNCTION f() IS 'x'");
    fails("42809", "COMMENT ON TABLE repository.entity IS 'x'");
    fails("54000", "COMMENT ON VIEW v IS '" + "x".repeat(100_001) + "'");
    run("BEGIN READ ONLY");
    fails("25006", "COMMENT ON VIEW v IS 'x'");
  }

  @Test
  void subjectAreasHoldTablesThroughRenames() {
    run(
        "CREATE SUBJECT AREA sales (s.t) COMMENT 'What is sold'",
        "CREATE SUBJECT AREA hr FOR TABLE v, s.t");
    fails("42710", "CREATE SUBJECT AREA sales");
    fails("42710", "ALTER SUBJECT AREA hr RENAME TO sales");
    fails("42P01", "ALTER SUBJECT AREA hr ADD TABLE nothing");
    fails("42704", "ALTER SUBJECT AREA sales DROP TABLE v");
    fails("42704", "DROP SUBJECT AREA nothing");
    assertThat(notices("CREATE SUBJECT AREA IF NOT EXISTS sales")).hasSize(1);
    run(
        "ALTER SUBJECT AREA sales ADD TABLE v",
        "ALTER SUBJECT AREA hr DROP TABLE s.t",
        "ALTER SUBJECT AREA hr RENAME TO staff",
        "COMMENT ON SUBJECT AREA staff IS 'People'",
        "ALTER TABLE s.t RENAME TO u2");
    restart();
    assertThat(rows("SHOW SUBJECT AREAS"))
        .containsExactly("sales|What is sold|public.v, s.u2", "staff|People|public.v");
    run("DROP VIEW v", "DROP SUBJECT AREA IF EXISTS staff, nothing");
    assertThat(rows("TABLE repository.subject_area_table")).containsExactly("sales|s.u2");
    assertThat(rows("TABLE repository.subject_area")).containsExactly("sales|What is sold");
  }

  @Test
  void aDomainMapHoldsValuesOfItsColumnsTypes() {
    String create = "DOMAIN MAP m FROM s.t.b TO v.a VALUES ";
    fails("22P02", "CREATE " + create + "('one', 'x')");
    fails("42P17", "CREATE " + create + "(1, 'x'), ('01', 'y')");
    fails("42601", "CREATE " + create + "(NULL, 'x')");
    run("CREATE " + create + "(1, 'x')");
    fails("42710", "CREATE " + create + "(1, 'x')");
    run(
        "CREATE OR REPLACE " + create + "('01', 'one'), (-2, NULL, 'unused') COMMENT 'by hand'",
        "ALTER DOMAIN MAP m RENAME TO n");
    restart();
    assertThat(rows("SHOW DOMAIN MAPS")).containsExactly("n|s.t.b|public.v.a|2|by hand");
    assertThat(rows("TABLE repository.domain_map"))
        .containsExactlyInAnyOrder(
            "s.t|b|1|public.v|a|one|by hand|n", "s.t|b|-2|public.v|a|null|unused|n");
    run("BEGIN", "DROP DOMAIN MAP n");
    assertThat(rows("SHOW DOMAIN MAPS")).isEmpty();
    run("ROLLBACK", "DROP VIEW v");
    assertThat(rows("TABLE repository.domain_map")).isEmpty();
  }
}
