package io.serai.warehouse.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.maintenance.Reading;
import io.serai.warehouse.WarehouseFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest extends WarehouseFixture {
  private static final String SHOP =
      """
      CREATE TYPE mood AS ENUM ('sad', 'glad');
      CREATE TABLE country (code text PRIMARY KEY, name text UNIQUE);
      CREATE TABLE person (id int PRIMARY KEY, country text REFERENCES country, mood mood,
        active boolean NOT NULL, size varchar(2) CHECK (size IN ('S', 'M')), kind text, note text)
      """;

  private List<String> domains() {
    return rows(
        """
        SELECT column_name, origin, string_agg(concat_ws('=', value, meaning), ' ' ORDER BY position)
        FROM repository.domain JOIN repository.domain_value USING (table_name, column_name, origin)
        GROUP BY 1, 2 ORDER BY 1
        """);
  }

  private void fill() {
    run(
        "INSERT INTO country VALUES ('NO', 'Norway'), ('IT', 'Italy')",
        """
        INSERT INTO person (id, active, kind, note)
        SELECT i, true, reverse('laitnedifnoc') || i % 2, 'n' || i FROM generate_series(1, 50) i
        """,
        "SYNC");
  }

  @Test
  void describesTablesInTheCommitThatMakesThem() {
    run("BEGIN", SHOP, "ROLLBACK");
    assertThat(rows("TABLE repository.entity_history")).isEmpty();
    run("CREATE MATERIALIZED VIEW n AS SELECT count(*) FROM repository.entity", "TABLE n", SHOP);
    assertThat(rows("TABLE n")).containsExactly("3");
    assertThat(rows("TABLE repository.relationship"))
        .containsExactly(
            "person_country_fkey|public.person|country|public.country|code|many to one|true");
    assertThat(
            rows(
                "SELECT column_name, kind, rule FROM repository.business_rule WHERE table_name = 'public.person'"))
        .containsExactlyInAnyOrder(
            "id|primary key|PRIMARY KEY (id)",
            "id|not null|id IS NOT NULL",
            "active|not null|active IS NOT NULL",
            "size|check|CHECK (size IN ('S', 'M'))",
            "country|foreign key|FOREIGN KEY (country) REFERENCES public.country(code)");
  }

  @Test
  void showsHowThingsStoodAtAPastTime() {
    run("CREATE TABLE t (a int, b int)");
    Object then = run("SELECT now()::text").value(String.class);
    run("ALTER TABLE t RENAME b TO c");
    restart();
    run("ALTER TABLE t RENAME TO u", "ALTER TABLE u ALTER a TYPE text");
    String columns = "SELECT table_name, column_name, data_type FROM repository.attribute";
    assertThat(rows(columns)).containsExactlyInAnyOrder("public.u|a|text", "public.u|c|integer");
    assertThat(
            rows(
                columns
                    + "_history WHERE valid_from <= '%1$s' AND (valid_to > '%1$s' OR valid_to IS NULL)"
                        .formatted(then)))
        .containsExactlyInAnyOrder("public.t|a|integer", "public.t|b|integer");
    assertThat(rows(columns + "_history")).hasSize(6);
  }

  @Test
  void findsDomainsAndThenWritesNothingMore() {
    run("ALTER SYSTEM SET query_statistics = off");
    run(SHOP);
    List<String> declared =
        List.of("active|boolean|false true", "mood|enum|sad glad", "size|check|S M");
    assertThat(domains()).isEqualTo(declared);
    fill();
    List<String> found = domains();
    assertThat(found)
        .hasSize(5)
        .containsAll(declared)
        .contains("country|lookup|IT=Italy NO=Norway", "kind|data|confidential0 confidential1");
    restart();
    long before = commitGroups();
    run("SYNC");
    assertThat(commitGroups()).isEqualTo(before);
    run("ALTER TABLE person RENAME TO people");
    assertThat(domains()).isEqualTo(found);
    run("UPDATE people SET kind = note", "SYNC");
    assertThat(domains()).hasSize(4);
  }

  @Test
  void aPurgedColumnLeavesNoValueBehind() throws IOException {
    run(SHOP);
    fill();
    run("CHECKPOINT");
    assertThat(filesWith("confidential")).isNotEmpty();
    run("ALTER TABLE person DROP kind", "PURGE ARCHIVE");
    assertThat(filesWith("confidential")).isEmpty();
  }

  @Test
  void eachChangeLeavesWhatAFreshLookWouldGive() {
    run(SHOP);
    for (String change :
        List.of(
            "CREATE VIEW v AS SELECT p.*, name FROM person p JOIN country c ON c.code = country",
            "CREATE MATERIALIZED VIEW m AS SELECT name, max(size) FROM v WHERE active GROUP BY 1",
            "CREATE INDEX i ON m (name); COMMENT ON INDEX i IS 'i'",
            "COMMENT ON INDEX i IS 'j'",
            "CREATE SUBJECT AREA a (person, m)",
            "CREATE DOMAIN MAP d FROM person.size TO m.max VALUES ('S', 'small')",
            "ALTER TABLE country RENAME code TO iso",
            "ALTER TABLE country RENAME TO x; ALTER TABLE person RENAME TO country; ALTER TABLE x RENAME TO person",
            "ALTER TYPE mood ADD VALUE 'mad'",
            "CREATE SCHEMA s; ALTER TABLE person SET SCHEMA s",
            "ALTER SCHEMA s RENAME TO home",
            "ALTER TABLE country DROP size",
            "ALTER TABLE country ADD size text",
            "DROP SCHEMA home CASCADE")) {
      run(change);
      assertMatchesCatalog(change);
    }
  }

  @Test
  void describesAnOlderFolderAsItOpens(@TempDir Path copy) throws IOException {
    openSample("format-2", copy);
    assertThat(rows("TABLE repository.lineage")).isNotEmpty();
    assertMatchesCatalog("an older folder");
  }

  private void assertMatchesCatalog(String after) {
    try (Reading reading = engine().maintainer().read()) {
      Model fresh = Model.EMPTY.next(engine().catalogOf(reading.snapshot()), Map.of());
      List<Line> stored =
          Stream.of(Topic.values())
              .flatMap(it -> Versions.read(it, reading.snapshot()).stream())
              .toList();
      assertThat(stored)
          .as(after)
          .containsExactlyInAnyOrderElementsOf(fresh.linesNotIn(Model.EMPTY));
      assertThat(new Versions(reading.snapshot()).all())
          .as(after)
          .containsExactlyInAnyOrderElementsOf(stored);
    }
  }
}
