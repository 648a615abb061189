package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.repository.Repository;
import io.serai.core.column.Batch;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.maintenance.Reading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RejectionTest extends TrayFixture {
  private static final String REJECTED =
      "SELECT raw, column_name, sqlstate FROM repository.rejected_row ORDER BY raw";

  @BeforeEach
  void load() {
    run(
        "CREATE TABLE feed.daily (code text NOT NULL, n int CONSTRAINT divides CHECK (12 % n = 0))");
    tray.deliver("daily", "a", "code,n", "a,3", "b,0", "c,5", ",5", "e,");
  }

  @Test
  void eachRowHasItsFirstFaultAndAnErrorRejectsOnlyItsRow() {
    assertThat(rows("SELECT code FROM feed.daily")).containsExactlyInAnyOrder("a", "e");
    assertThat(rows(REJECTED)).containsExactly(",5|code|23502", "b,0|n|22012", "c,5|n|23514");
    assertThat(rows("SHOW SOURCES").get(0)).endsWith("|3|copy");
  }

  @Test
  void aCheckSeesTodayAndKeepsItsTimeZone() {
    run(
        "SET TIME ZONE 'Asia/Tokyo'",
        "CREATE TABLE feed.t (t timestamptz CHECK (t < now() AND extract(hour FROM t) = 9))");
    restart();

    tray.deliver("t", "a", "t", "2020-01-01 00:00Z", "2020-01-01 09:00Z", "2999-01-01 00:00Z");

    assertThat(rows("SELECT t = '2020-01-01 00:00Z' FROM feed.t")).containsExactly("true");
  }

  @Test
  void aCheckThatNoLongerFitsItsColumnSaysSo() {
    SourceTable table = tray.table("daily");
    SourceTable retyped =
        table.withColumns(
            List.of(table.columns().get(0), new SourceTable.Attribute(2, "n", Type.TEXT, null)));
    Batch rows = Batch.of(retyped.layout().types());
    for (long weight : new long[] {-1, 1}) {
      Stream.of(rows.columns()).forEach(JavaValues.fromJava("x")::appendTo);
      rows.endRow(weight);
    }
    List<String> faults = new ArrayList<>();

    tray.context
        .checks(retyped)
        .test(rows, (row, column, problem) -> faults.add(row + " " + problem.message()));

    assertThat(faults)
        .singleElement()
        .asString()
        .startsWith("1 check constraint \"divides\" cannot be evaluated: operator");
  }

  @Test
  void aCheckFollowsTheColumnsThatTheConnectorRenames() {
    SourceTable table = tray.table("daily");
    List<SourceTable.Attribute> swapped =
        List.of(
            new SourceTable.Attribute(1, "n", Type.TEXT, null),
            new SourceTable.Attribute(2, "code", Type.INTEGER, null),
            table.columns().get(2));
    for (int i = 0; i < 2; i++) {
      try (SourceTransaction transaction = tray.context.begin()) {
        transaction.define(table.withColumns(swapped));
        transaction.commit("swapped", Instant.now()).join();
      }
    }

    tray.deliver("daily", "b", "n,code", "f,6", "g,7");

    assertThat(definition("feed.daily")).contains("CHECK (12 % code = 0)");
    assertThat(rows(REJECTED)).hasSize(4).endsWith("g,7|code|23514");
  }

  @Test
  void aCancelledRetryIsEndedAtTheSource() {
    tray.heldSyncs = new LinkedBlockingQueue<>();
    int starts = tray.starts;
    run("SET statement_timeout = 100");

    fails("57014", "RETRY REJECTED FROM feed.daily");

    assertThat(tray.starts).isEqualTo(starts + 1);
    assertThat(tray.heldSyncs).singleElement().matches(CompletableFuture::isCancelled);
  }

  @Test
  void rowsLoadOnceTheyOrTheRuleAreCorrected() {
    assertThat(rows("RETRY REJECTED FROM feed.daily")).containsExactly("0|3");
    run("UPDATE repository.rejected_row SET raw = 'b,4' WHERE raw = 'b,0'");
    restart();
    assertThat(rows("RETRY REJECTED FROM feed.daily")).containsExactly("1|2");
    run("ALTER TABLE feed.daily DROP CONSTRAINT divides");
    assertThat(rows("RETRY REJECTED FROM feed.daily")).containsExactly("1|1");
    run("ALTER TABLE feed.daily ALTER code DROP NOT NULL");
    assertThat(rows("RETRY REJECTED FROM feed.daily")).containsExactly("1|0");
    assertThat(rows("RETRY REJECTED FROM feed.daily")).containsExactly("0|0");

    assertThat(rows("SELECT count(*), sum(n) FROM feed.daily")).containsExactly("5|17");
  }

  @Test
  void aCorrectionDuringARetryWaitsForItAndIsNotLost() {
    String correction = "UPDATE repository.rejected_row SET raw = 'b,4' WHERE raw = 'b,0'";
    try (Session other = warehouse.session()) {
      other.execute("SET lock_timeout = 50");
      tray.afterReadingRejections = () -> fails("55P03", () -> other.execute(correction));
      run("RETRY REJECTED FROM feed.daily");

      tray.afterReadingRejections = () -> {};
      other.execute("BEGIN");
      other.execute(correction);
      run("RETRY REJECTED FROM feed.daily");
      fails("40001", () -> other.execute("COMMIT"));
    }
    assertThat(rows(REJECTED)).hasSize(3);
  }

  @Test
  void onlyRawTextIsCorrectedAndOnlyRejectionsAndAuditsAreDeleted() {
    run("CREATE MATERIALIZED VIEW waiting AS SELECT count(*) FROM repository.rejected_row");
    fails("42809", "UPDATE repository.rejected_row SET raw = '', table_id = 0");
    fails("23502", "UPDATE repository.rejected_row SET raw = NULL");
    fails("42809", "INSERT INTO repository.rejected_row TABLE repository.rejected_row");
    fails("42809", "UPDATE repository.load_audit SET origin = ''");
    fails("42809", "DELETE FROM repository.schema_change");
    fails("42P01", "TABLE repository.source_note");
    fails("42809", "RETRY REJECTED FROM waiting");

    run("BEGIN");
    assertThat(rows("DELETE FROM repository.rejected_row WHERE sqlstate = '23502' RETURNING raw"))
        .containsExactly(",5");
    warehouse.execute("CREATE TABLE meanwhile (n int)");
    run("DELETE FROM repository.load_audit", "COMMIT");

    assertThat(rows("TABLE waiting")).containsExactly("2");
    assertThat(rows("TABLE repository.load_audit")).isEmpty();
  }

  @Test
  void theRepositoryFollowsRenamesAndDrops() {
    run("CREATE TABLE feed.other (n int CHECK (n < 0))");
    tray.deliver(
        "other",
        "b",
        "n",
        IntStream.range(0, 5000).mapToObj(Integer::toString).toArray(String[]::new));
    String counts =
        "SELECT source, table_name, count(*) FROM repository.%s GROUP BY 1, 2 ORDER BY 2";

    run("ALTER TABLE feed.other RENAME TO more", "ALTER SOURCE feed RENAME TO inbox");
    assertThat(rows(counts.formatted("rejected_row")))
        .containsExactly("inbox|inbox.daily|3", "inbox|inbox.more|5000");

    run("DROP TABLE inbox.more");
    restart();
    assertThat(rows(counts.formatted("rejected_row"))).containsExactly("inbox|inbox.daily|3");
    assertThat(tray.context.notes()).containsOnlyKeys("last", tray.table("daily").localId() + "/a");

    run("DROP SOURCE inbox");
    assertThat(rows(REJECTED)).isEmpty();
    assertThat(rows(counts.formatted("load_audit")))
        .containsExactly("inbox|inbox.daily|1", "inbox|inbox.more|1");
    try (Reading reading = engine().maintainer().read()) {
      assertThat(reading.snapshot().table(Repository.SOURCE_NOTE.table().id()).rowCount()).isZero();
    }
  }
}
