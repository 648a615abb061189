package io.serai.acceptance.sink;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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

@SuppressWarnings("NullAway.Init")
class FilesSinkTest {
  @TempDir Path data;
  @TempDir Path root;
  private Path out;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    out = root.resolve("out");
    warehouse = Warehouse.open(data);
    warehouse.execute("CREATE TABLE t (id int PRIMARY KEY, word text)");
    warehouse.execute("INSERT INTO t VALUES (1, 'a')");
    warehouse.execute("CREATE MATERIALIZED VIEW v AS SELECT * FROM t");
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void changesGatherUntilTheIntervalEndsOrSomeoneWaits() throws IOException {
    sink("interval = '1 h'");
    warehouse.execute("INSERT INTO t VALUES (2, 'b')");
    warehouse.execute("UPDATE t SET word = NULL");
    warehouse.execute("SYNC");
    warehouse.close();
    warehouse = Warehouse.open(data);
    warehouse.execute("SYNC");
    assertThat(names()).containsExactly("s-000000000001-snapshot.jsonl", "s-000000000002.jsonl");
    assertThat(out.resolve("s-000000000002.jsonl"))
        .hasContent(
            """
            {"delivery":2,"weight":-1,"row":{"id":1,"word":"a"}}
            {"delivery":2,"weight":1,"row":{"id":1,"word":null}}
            {"delivery":2,"weight":1,"row":{"id":2,"word":null}}
            """);
  }

  @Test
  void deliveriesAreInTheEtlStatistics() {
    sink("interval = '1 h'");
    warehouse.execute("SYNC; UPDATE t SET word = 'b'; SYNC");
    assertThat(
            warehouse
                .execute(
                    "SELECT kind, table_name, rows_loaded FROM repository.etl_statistics"
                        + " WHERE process_name = 's' ORDER BY id")
                .rows())
        .hasToString("[[full delivery, public.v, 1], [delivery, public.v, 2]]");
  }

  @Test
  void csvTellsNullFromEmptyAndKeepsFormulasText() {
    warehouse.execute(
        """
        INSERT INTO t VALUES (-2, NULL), (3, ''), (4, '=1+1'), (5, '''=1'), (6, '-5.5'),
          (7, '''tis'), (8, ' @x'), (9, 'a;"b"'), (10, '-1+A1')""");
    sink("format = 'csv'");
    assertThat(out.resolve("s-000000000001-snapshot.csv"))
        .hasContent(
            """
            _weight,id,word
            1,1,"a"
            1,-2,
            1,3,""
            1,4,"'=1+1"
            1,5,"''=1"
            1,6,"-5.5"
            1,7,"'tis"
            1,8,"' @x"
            1,9,"a;""b""\"
            1,10,"'-1+A1"
            """);
    warehouse.execute("ALTER SINK s SET (escape_formulas = false)");
    warehouse.execute("DELETE FROM t WHERE id = 4");
    warehouse.execute("SYNC s");
    assertThat(out.resolve("s-000000000002.csv")).hasContent("_weight,id,word\n-1,4,\"=1+1\"");
  }

  @Test
  void earlierFilesAreNeverOverwritten() throws IOException {
    sink("format = 'jsonl'");
    warehouse.execute("DROP SINK s");
    sink("format = 'jsonl'");
    warehouse.execute("ALTER SINK s SET (format = 'csv')");
    warehouse.execute("SYNC s");
    assertThat(names())
        .containsExactly(
            "s-000000000001-snapshot.jsonl",
            "s-000000000002-snapshot.jsonl",
            "s-000000000003-snapshot.csv");
  }

  @Test
  void aFolderThatIsGoneFailsTheSinkUntilItIsBack() throws IOException {
    sink("interval = 0");
    Path away = Files.move(out, root.resolve("away"));
    Files.createFile(out);
    warehouse.execute("INSERT INTO t VALUES (2, 'b')");
    assertThatThrownBy(() -> warehouse.execute("SYNC s")).hasMessageContaining("cannot write to");
    warehouse.execute("INSERT INTO t VALUES (3, 'c')");
    warehouse.execute("ALTER SINK s PAUSE");
    Files.delete(out);
    Files.move(away, out);
    warehouse.execute("ALTER SINK s RESUME");
    warehouse.execute("SYNC s");
    assertThat(Files.readAllLines(out.resolve("s-000000000002.jsonl"))).hasSize(2);
  }

  @Test
  void aFileThatWasCommittedIsPublishedAndAHalfWrittenOneRemoved() throws IOException {
    sink("interval = 0");
    warehouse.close();
    String hidden = ".serai_" + requireNonNull(data.resolve("sinks").toFile().list())[0];
    Files.move(out.resolve("s-000000000001-snapshot.jsonl"), out.resolve(hidden + "_1.tmp"));
    Files.writeString(out.resolve(hidden + "_2.tmp"), "{\"deliv");
    warehouse = Warehouse.open(data);
    warehouse.execute("SYNC s");
    assertThat(names()).containsExactly("s-000000000001-snapshot.jsonl");
  }

  private void sink(String option) {
    warehouse.execute(
        "CREATE SINK s FROM v TYPE files WITH (path = '" + out + "', " + option + ")");
    warehouse.execute("SYNC s");
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(out)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
