package io.serai.warehouse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends WarehouseFixture {
  private static final String CSV = "COPY t FROM STDIN (FORMAT csv, HEADER)";

  @BeforeEach
  void createTable() {
    run("CREATE TABLE t (id integer PRIMARY KEY, name text)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,a\n2,\"b\"\n",
        "1,a\n2,\"b\"",
        "1,a\r\n2,\"b\"\r\n",
        "1,a\r2,\"b\"\r",
        "\uFEFF1,a\r\n2,b",
        "1,a\n2,b\n\\."
      })
  void readsLinesHoweverTheyEnd(String data) {
    assertThat(copy("COPY t FROM STDIN CSV", data).tag()).hasToString("COPY 2");
    assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|a", "2|b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "(FORMAT csv)", "(FORMAT csv, ESCAPE '\\')", "(FORMAT binary)"})
  void readsBackWhatItWroteHoweverTheStreamIsCut(String options) {
    Random random = new Random(1);
    TableChanges changes = new TableChanges().insert(Map.of("id", -1));
    String letters = "ab,\"\\.N\t\r\n ż";
    for (int id = 0; id < 5000; id++) {
      StringBuilder name = new StringBuilder();
      random
          .ints(id == 7 ? 200_000 : random.nextInt(12), 0, letters.length())
          .forEach(letter -> name.append(letters.charAt(letter)));
      changes.insert(Map.of("id", id, "name", name.toString()));
    }
    warehouse.write("t", changes);
    List<String> before = rows("SELECT id, md5(name) FROM t ORDER BY id");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    session.copy("COPY t TO STDOUT " + options, out);
    run("TRUNCATE t");

    session.copy(
        "COPY t FROM STDIN " + options,
        new ByteArrayInputStream(out.toByteArray()) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1 + random.nextInt(9)));
          }
        });

    assertThat(rows("SELECT id, md5(name) FROM t ORDER BY id")).isEqualTo(before);
  }

  @Test
  void namesTheCauseOfWhatItRefuses() {
    assertThat(fails("22P04", () -> copy(CSV, "id;name\n1;a\n")).hint()).contains("DELIMITER ';'");
    assertThat(fails("22P04", () -> copy(CSV, "id,name\n1,a\n\n")).hint()).contains("empty");
    assertThat(fails("22P04", () -> copy(CSV, "id,name\r\n1,a\n")).detail()).contains("CRLF");
    assertThat(fails("22P02", () -> copy("COPY t FROM STDIN", "id\tname")).hint())
        .contains("HEADER");
    assertThat(fails("22021", () -> copy(CSV, "id,name".getBytes(UTF_16))).message())
        .contains("UTF-16");
    assertThat(fails("22021", () -> copy(CSV, "\n1,Zoë".getBytes(ISO_8859_1))).hint())
        .contains("ENCODING");
    assertThat(fails("0A000", "COPY t FROM '/tmp/t.csv'").hint()).contains("\\copy");
    assertThat(fails("0A000", "COPY t TO PROGRAM 'true'").position()).isEqualTo(11);
    assertThat(fails("0A000", "COPY t FROM STDIN").hint()).contains("Session.copy");
  }

  @Test
  void warnsOfWhatItWouldMisreadInSilence() {
    assertThat(copy(CSV, "name,id\n1,2\n").notices())
        .map(Problem::hint)
        .singleElement()
        .asString()
        .contains("(name, id)");
    assertThat(copy(CSV, "id,name\n\\.\n3,c\n").notices())
        .map(Problem::message)
        .containsExactly("what follows the end marker \\. on line 2 is ignored");
  }

  @Test
  void convertsAnotherEncodingBothWays() {
    byte[] data = "1\tZoë €\n".getBytes(Charset.forName("windows-1252"));
    copy("COPY t FROM STDIN (ENCODING 'WIN1252')", data);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    session.copy("COPY t TO STDOUT ENCODING 'win1252'", out);

    assertThat(rows("SELECT name FROM t")).containsExactly("Zoë €");
    assertThat(out.toByteArray()).isEqualTo(data);
  }

  @Test
  void aLateDuplicateNamesItsLineAndUndoesAll() {
    run("CREATE MATERIALIZED VIEW total AS SELECT count(*) FROM t");
    String data =
        IntStream.range(0, 9000).mapToObj(id -> id + "\tx\n").collect(joining()) + "17\tagain\n";

    assertThat(fails("23505", () -> copy("COPY t FROM STDIN", data)).context())
        .isEqualTo("COPY t, line 9001");
    assertThat(rows("SELECT * FROM total")).containsExactly("0");
  }

  @Test
  void theFirstBadLineFailsItWhicheverThreadMeetsIt() {
    List<String> lines =
        new ArrayList<>(IntStream.range(0, 12_000).mapToObj(id -> id + ",x\n").toList());
    lines.set(11_000, "1,stray\r\n");
    assertThat(fails("22P04", () -> copy(CSV, String.join("", lines))).context())
        .isEqualTo("COPY t, line 11001");
    lines.set(10_990, "one,x\n");
    assertThat(fails("22P02", () -> copy(CSV, String.join("", lines))).context())
        .isEqualTo("COPY t, line 10991, column id: \"one\"");
    lines.set(9000, "1,x,y\n");
    assertThat(fails("22P04", () -> copy(CSV, String.join("", lines))).context())
        .isEqualTo("COPY t, line 9001: \"1,x,y\"");
    lines.set(7000, "1,again\n");
    assertThat(fails("23505", () -> copy(CSV, String.join("", lines))).context())
        .isEqualTo("COPY t, line 7001");
  }

  @Test
  void rowsOfLargeLoadsAreFoundAfterwards() {
    run("CREATE TABLE bag (id integer, name char(3000))");
    run("CREATE MATERIALIZED VIEW total AS SELECT count(*), sum(id) FROM t");
    for (int odd = 0; odd < 2; odd++) {
      int rest = odd;
      copy(
          "COPY t FROM STDIN",
          IntStream.range(0, 3000)
              .mapToObj(i -> (i * 7 % 3000 * 2 + rest) + "\tx\n")
              .collect(joining()));
      copy(
          "COPY bag FROM STDIN",
          IntStream.range(0, 5000).mapToObj(i -> i % 2500 + "\tx\n").collect(joining()));
    }
    fails("23505", () -> copy("COPY t FROM STDIN", "6000\tx\n4001\tx\n"));
    run("DELETE FROM t WHERE id >= 100");
    run("DELETE FROM bag WHERE id >= 100");

    assertThat(rows("SELECT * FROM total")).containsExactly("100|4950");
    assertThat(rows("SELECT count(*), sum(id) FROM bag")).containsExactly("400|19800");
  }

  @Test
  void losingARaceIsAnErrorSinceTheDataCannotBeReadAgain() {
    InputStream data =
        new ByteArrayInputStream("1\tmine\n".getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            if (pos == 0) {
              warehouse.execute("INSERT INTO t VALUES (1, 'theirs')");
            }
            return super.read(target, offset, length);
          }
        };

    fails("23505", () -> session.copy("COPY t FROM STDIN", data));
    assertThat(rows("SELECT name FROM t")).containsExactly("theirs");
  }

  private Result copy(String sql, String data) {
    return copy(sql, data.getBytes(UTF_8));
  }

  private Result copy(String sql, byte[] data) {
    return session.copy(sql, new ByteArrayInputStream(data));
  }
}
