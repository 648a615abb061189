package io.serai.acceptance.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.SeraiProcess;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transactions, indexes and a view that are each larger than their share of the heap. */
class SmallHeapTest {
  private static final int ROWS = Boolean.getBoolean("serai.long") ? 6_000_000 : 450_000;
  private static final List<String> JVM =
      List.of("-Xmx128m", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError");
  private static final String TOTALS = "SELECT count(*), sum(id) FROM ";

  @Test
  void storesChangesAndFindsMoreThanFits() {

    try (SeraiProcess serai = SeraiProcess.start(JVM, Map.of())) {
      serai.execute(
          "CREATE TABLE note (id bigint PRIMARY KEY, body text, twice bigint)",
          "CREATE INDEX ON note (body)",
          "CREATE MATERIALIZED VIEW copied AS SELECT id, body FROM note",
          // The factor has no divisor in common with the number of rows, so it only shuffles them.
          ("INSERT INTO note SELECT n * 7919 %% %1$d, 'the note with number ' || n * 7919 %% %1$d, 2 * n"
                  + " FROM generate_series(1::bigint, %1$d) n")
              .formatted(ROWS));
      assertThatThrownBy(
              () ->
                  serai.execute(
                      "INSERT INTO note SELECT -1 - n % 200000, 'again', 0 FROM generate_series(0, 200000) n"))
          .hasMessageContaining("duplicate key");
      serai.execute(
          "BEGIN; UPDATE note SET twice = 0 WHERE id % 3 > 0; DELETE FROM note WHERE id % 3 = 1; COMMIT");

      check(serai);
      serai.kill();
      serai.start();
      check(serai);
    }
  }

  @Test
  void loadsMoreKeysThanFit(@TempDir Path folder) throws IOException {
    int rows = ROWS / 2;
    String padding = "k".repeat(Boolean.getBoolean("serai.long") ? 20 : 400);
    try (BufferedWriter file = Files.newBufferedWriter(folder.resolve("a.csv"))) {
      file.write("id,code\n");
      for (int id = 0; id <= rows; id++) {
        file.write(id + "," + padding + id % rows + "\n");
      }
    }
    try (SeraiProcess serai = SeraiProcess.start(JVM, Map.of())) {
      serai.execute(
          "CREATE SOURCE feed TYPE files WITH (path = '" + folder + "', stable_for = '1 ms')",
          "CREATE TABLE feed.coded WITH (key = 'code', load = 'append')",
          "SYNC feed");

      assertThat(serai.query(TOTALS + "feed.coded"))
          .containsExactly(rows + "|" + LongStream.range(0, rows).sum());
      assertThat(serai.query("SELECT line FROM repository.rejected_row"))
          .containsExactly("" + (rows + 2));
    }
  }

  private static void check(SeraiProcess serai) {
    long sum = LongStream.range(0, ROWS).filter(id -> id % 3 != 1).sum();
    assertThat(serai.query(TOTALS + "note WHERE twice >= 0"))
        .containsExactly(ROWS / 3 * 2 + "|" + sum);
    assertThat(serai.query(TOTALS + "copied")).containsExactly(ROWS / 3 * 2 + "|" + sum);
    assertThat(serai.query("SELECT id, twice FROM note WHERE id IN (4, 5)")).containsExactly("5|0");
    assertThat(
            serai.query(
                "SELECT id FROM note WHERE body <= 'the note with number 449999' ORDER BY body DESC LIMIT 2"))
        .containsExactly("449999", "449997");
  }
}
