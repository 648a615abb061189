package io.serai.acceptance.modeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches of a changing source, against PostgreSQL's regular expressions. */
class SourceSearchTest {
  private static final List<String> WORDS =
      List.of("loan", "LOAN", "Loans", "rate", "Über", "über", "ЗАЁМ", "заём", "42", "a1");
  private static final List<String> GAPS =
      List.of(" ", " ", ", ", "_", "-", "\n", "''", "%", "\\", "—", "");

  private final PostgresServer postgres = PostgresServer.shared();
  private final String database = postgres.createDatabase("search");
  private final long seed = Long.getLong("serai.seed", 7);
  private final Random random = new Random(seed);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"copy", "nothing"})
  void countsWhatARegularExpressionDoes(String keep) throws SQLException {
    postgres.execute(
        database,
        "CREATE TABLE keyed (id serial PRIMARY KEY, x text, y varchar(200)); CREATE TABLE bag (x text, y text)");
    try (Warehouse warehouse = attach(keep);
        Connection oracle = postgres.connect(database)) {
      for (int round = 0; round < (Boolean.getBoolean("serai.long") ? 300 : 12); round++) {
        postgres.execute(database, change("keyed"), change("bag"));
        warehouse.execute("SYNC");
        for (int search = 0; search < 4; search++) {
          List<String> words =
              Stream.generate(() -> pick(WORDS)).limit(1 + random.nextInt(3)).toList();
          assertThat(search(warehouse, String.join(" ", words)))
              .as("%s in round %d of seed %d", words, round, seed)
              .containsExactlyInAnyOrderElementsOf(expected(oracle, words));
        }
      }
      warehouse.execute("DROP SOURCE s CASCADE");
    }
  }

  @Test
  void asksTheSourceOnceItsRowsAreNoLongerKept() throws SQLException, IOException {
    postgres.execute(
        database,
        """
        CREATE TYPE sort AS ENUM ('zebrafish');
        CREATE TABLE t (id int PRIMARY KEY, x text, j json, a text[], e sort);
        INSERT INTO t VALUES (77, 'Zebrafish', '["z\\u0065brafish"]', '{zebrafish}', 'zebrafish')""");
    postgres.execute(database, "ALTER DATABASE " + database + " SET log_statement = 'all'");
    try (Warehouse warehouse = attach("copy")) {
      List<String> copied = search(warehouse, "zebrafish");
      assertThat(copied).hasSize(4);
      assertThat(textIn(folder.resolve("epochs/1/search"))).contains("zebrafish");
      warehouse.execute("ALTER SOURCE s SET (keep = 'nothing')");
      assertThat(search(warehouse, "zebrafish")).isEqualTo(copied);
      assertThat(postgres.log()).contains("[zZ][eE][bB]");
      assertThat(search(warehouse, "77")).containsExactly("s.t|id|1");
      assertThat(textIn(folder.resolve("epochs/1/search"))).doesNotContain("zebrafish");
      warehouse.execute("ALTER SOURCE s PAUSE");
      assertThatThrownBy(() -> search(warehouse, "zebrafish"))
          .hasMessageContaining("source \"s\" has been paused");
      warehouse.execute("DROP SOURCE s CASCADE");
    }
  }

  private Warehouse attach(String keep) {
    Warehouse warehouse = Warehouse.open(folder);
    warehouse.execute(
        "CREATE SOURCE s TYPE postgres WITH (url = '%s', username = 'postgres', keep = '%s')"
            .formatted(postgres.url(database), keep));
    warehouse.execute("SYNC");
    return warehouse;
  }

  private String change(String table) {
    String some = " WHERE length(x) % 4 = " + random.nextInt(4);
    String insert =
        Stream.generate(() -> "(" + text() + ", " + text() + ")")
            .limit(100)
            .collect(Collectors.joining(", ", "; INSERT INTO " + table + " (x, y) VALUES ", ""));
    return switch (random.nextInt(10)) {
          case 0 -> "TRUNCATE " + table;
          case 1, 2, 3 -> "DELETE FROM " + table + some;
          case 4, 5 -> "UPDATE " + table + " SET x = y, y = x" + some;
          default -> "UPDATE " + table + " SET y = " + text() + some;
        }
        + insert;
  }

  private String text() {
    return random.nextInt(10) == 0
        ? "NULL"
        : Stream.generate(() -> pick(WORDS) + pick(GAPS))
            .limit(random.nextInt(7))
            .collect(Collectors.joining("", "'", "'"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> search(Warehouse warehouse, String text) {
    return warehouse
        .execute("SELECT concat_ws('|', table_name, column_name, hits) FROM search($1)", text)
        .rows()
        .stream()
        .map(it -> (String) it.get(0))
        .toList();
  }

  private static List<String> expected(Connection oracle, List<String> words) throws SQLException {
    return SeraiProcess.query(
        oracle,
        """
        SELECT concat_ws('|', t, c, count(*))
        FROM (SELECT 's.keyed' AS t, id, x, y FROM keyed UNION ALL SELECT 's.bag', NULL, x, y FROM bag) rows,
             LATERAL (VALUES ('x', x), ('y', y), ('id', id::text)) cells (c, value)
        WHERE value ~* '(?<![[:alnum:]])%s(?![[:alnum:]])' GROUP BY t, c"""
            .formatted(String.join("[^[:alnum:]]+", words)));
  }

  private static String textIn(Path directory) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        text.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return text.toString();
  }
}
