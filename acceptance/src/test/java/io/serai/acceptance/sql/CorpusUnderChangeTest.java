package io.serai.acceptance.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Every third query of the corpus is a view, here and in PostgreSQL, while its tables change shape.
 * {@code -Dserai.long=true} takes them all.
 */
class CorpusUnderChangeTest {
  private static final int STRIDE = Boolean.getBoolean("serai.long") ? 1 : 3;
  private static final String TABLES =
      "pg_class t WHERE relkind = 'r' AND relnamespace::regnamespace::text LIKE 'corpus%'";
  private static final String COLUMNS =
      "pg_attribute, " + TABLES + " AND attrelid = t.oid AND attnum > 0";

  /** A whole row keeps its old names here if the query also picks a field out of it. */
  private static final Pattern SHOWS_NAMES = Pattern.compile("row_to_json\\(e\\)");

  /** In PostgreSQL, a star does not follow its table. */
  private static final Pattern GAINS_COLUMNS = Pattern.compile("(?<!\\()\\*|\\bTABLE\\b");

  @AutoClose private final SeraiProcess server = SeraiProcess.start(Map.of());
  @AutoClose private final Connection serai = server.connect();

  @AutoClose
  private final Connection postgres =
      PostgresServer.shared().connect(PostgresServer.shared().createDatabase("changing"));

  /** Their queries, by name. */
  private final Map<String, String> views = new LinkedHashMap<>();

  CorpusUnderChangeTest() throws SQLException {}

  @Test
  void viewsKeepTheirMeaning() throws SQLException {
    for (Corpus.Entry entry : Corpus.read("tables.sql")) {
      onBoth(entry.sql());
    }
    List<Corpus.Entry> queries = Corpus.read("queries");
    for (int i = 0; i < queries.size(); i += STRIDE) {
      String query = queries.get(i).sql();
      List<String> columns = Answer.of(postgres, query).columns();
      // PostgreSQL's views cannot hold anonymous records.
      if (columns.stream().noneMatch(column -> column.contains("record("))) {
        createView("kept_" + views.size(), columns.size(), query);
      }
    }

    alter("format('RENAME %I TO %I', attname, 'Now ' || attname)", COLUMNS);
    alter("format('RENAME TO %I', 'now_' || relname)", TABLES);
    assertSameRowsExcept(SHOWS_NAMES);

    // These would capture names that the queries use for other things.
    alter("'ADD k text, ADD n text, ADD name text, ADD s text, ADD x text'", TABLES);
    assertThat(SeraiProcess.query(serai, "SHOW VIEWS")).noneMatch(it -> it.contains("|suspended|"));
    assertSameRowsExcept(GAINS_COLUMNS);

    alter("'DROP k, DROP n, DROP name, DROP s, DROP x'", TABLES);
    assertSameRowsExcept(SHOWS_NAMES);
  }

  private void createView(String name, int width, String query) throws SQLException {
    String columns =
        IntStream.range(0, width)
            .mapToObj(i -> "c" + i)
            .collect(Collectors.joining(", ", "(", ")"))
            .replace("()", "");
    onBoth("CREATE VIEW " + name + columns + " AS " + query);
    views.put(name, query);
  }

  /** Takes an action for each row of PostgreSQL's catalog. */
  private void alter(String action, String rows) throws SQLException {
    String list = "SELECT 'ALTER TABLE ' || t.oid::regclass || ' ' || " + action + " FROM " + rows;
    List<String> statements = SeraiProcess.query(postgres, list);
    assertThat(statements).isNotEmpty();
    onBoth(String.join("; ", statements));
  }

  private void assertSameRowsExcept(Pattern exempt) {
    assertAll(
        views.keySet().stream()
            .filter(name -> !exempt.matcher(views.get(name)).find())
            .map(
                name ->
                    () ->
                        assertThat(rows(serai, name))
                            .as(views.get(name))
                            .isEqualTo(rows(postgres, name))));
  }

  private static List<String> rows(Connection connection, String view) {
    try {
      return Answer.of(connection, "TABLE " + view).inAnyOrder().rows();
    } catch (SQLException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  private void onBoth(String sql) throws SQLException {
    Answer.of(postgres, sql);
    Answer.of(serai, sql);
  }
}
