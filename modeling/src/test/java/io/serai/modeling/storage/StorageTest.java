package io.serai.modeling.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder);
    warehouse.execute(
        """
        CREATE TABLE t (id int PRIMARY KEY, a text, b text);
        INSERT INTO t SELECT i, md5(i::text), 'b' || i % 7 FROM generate_series(1, 40000) i""");
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void countsEachFileOnce() throws IOException {
    warehouse.execute("CHECKPOINT");
    warehouse.execute("ALTER TABLE t DROP a");
    warehouse.execute(
        "CREATE INDEX by_b ON t (b); CREATE MATERIALIZED VIEW m AS SELECT b, count(*) FROM t GROUP BY b");
    warehouse.execute("SELECT * FROM search('b1'), t WHERE b = 'b9'");
    warehouse.execute("SELECT * FROM t WHERE id = 1");
    warehouse.execute("SYNC");
    long onDisk = bytesIn(folder);
    List<Row> rows = warehouse.execute("SHOW STORAGE").rows();
    assertThat(rows.stream().mapToLong(it -> it.get("disk_bytes", Long.class)).sum())
        .isCloseTo(onDisk, withinPercentage(1));
    assertThat(rows)
        .extracting(it -> it.get("kind") + " " + it.get("name"))
        .contains(
            "table public.t",
            "view public.m",
            "index public.by_b",
            "index public.t_pkey",
            "search index search index",
            "log log");
    assertThat(rows)
        .filteredOn(it -> it.get("kind").equals("archive"))
        .singleElement()
        .extracting(it -> it.get("disk_bytes"))
        .isEqualTo(0L);
    assertThat(number("disk_bytes", "public.t")).isGreaterThan(40000 * 16);
    for (String inMemory : List.of("public.m", "public.by_b", "public.t_pkey")) {
      assertThat(number("disk_bytes", inMemory)).isZero();
      assertThat(number("memory_bytes", inMemory)).isPositive();
    }
  }

  @Test
  void classesByTheSettings() {
    String sql = "SELECT size_class FROM repository.storage WHERE name = 'public.t'";
    assertThat(warehouse.execute(sql).value(String.class)).isEqualTo("small");
    warehouse.execute("ALTER SYSTEM SET storage_intermediate = '10kB'");
    assertThat(warehouse.execute(sql).value(String.class)).isEqualTo("intermediate");
    warehouse.execute("ALTER SYSTEM SET storage_big = '1 MB'");
    assertThat(warehouse.execute(sql).value(String.class)).isEqualTo("big");
    assertThat(warehouse.execute("SHOW storage_big").value(String.class)).isEqualTo("1 MB");
    assertThatThrownBy(() -> warehouse.execute("ALTER SYSTEM SET storage_big = '-1'"))
        .hasMessageContaining("invalid size");
    assertThatThrownBy(() -> warehouse.execute("SHOW STORAGE nowhere"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void isCurrentAfterSyncAndSoAreViewsOfIt() {
    assertThat(number("rows", "public.t")).isEqualTo(40000);
    warehouse.execute("DELETE FROM t WHERE id > 10; ALTER TABLE t RENAME TO u");
    warehouse.execute("SYNC");
    assertThat(number("rows", "public.u")).isEqualTo(10);
    warehouse.execute(
        "CREATE MATERIALIZED VIEW m AS SELECT name FROM repository.storage WHERE kind = 'table'");
    warehouse.execute("ALTER TABLE u RENAME TO v");
    warehouse.execute("SYNC");
    assertThat(warehouse.execute("TABLE m").value(String.class)).isEqualTo("public.v");
  }

  @Test
  void samplesOnlyChangesAndKeepsTheFirstAndTheLast() {
    String sql =
        "SELECT count(*), min(rows), max(rows) FROM repository.storage_history WHERE name = 'public.t'";
    warehouse.execute("CHECKPOINT");
    warehouse.execute("SHOW STORAGE");
    warehouse.execute("SHOW STORAGE");
    assertThat(warehouse.execute(sql).rows()).hasToString("[[1, 40000, 40000]]");
    for (int i = 1; i <= Samples.MOST + 5; i++) {
      warehouse.execute("INSERT INTO t VALUES ($1)", -i);
      warehouse.execute("SHOW STORAGE");
    }
    assertThat(warehouse.execute(sql).rows()).hasToString("[[60, 40000, 40065]]");
  }

  private long number(String column, String name) {
    return warehouse
        .execute("SELECT " + column + " FROM repository.storage WHERE name = $1", name)
        .value(Long.class);
  }

  private static long bytesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(it -> it.toFile().length()).sum();
    }
  }
}
