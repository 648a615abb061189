package io.serai.benchmarks.tpch;

import io.serai.acceptance.TpchQueries;
import io.serai.benchmarks.run.DuckDb;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One engine's times for the TPC-H queries, with their ORDER BY and LIMIT. */
record AdHocRuns(Engine engine, String folder, double scale, List<Query> queries, int rounds)
    implements Job<QueryTimes> {
  private static final String FORMAT = "(FORMAT csv, DELIMITER '|', HEADER false)";

  enum Engine {
    SERAI("Serai"),
    POSTGRESQL("PostgreSQL"),
    DUCKDB("DuckDB");

    final String title;

    Engine(String title) {
      this.title = title;
    }
  }

  @Override
  public QueryTimes run() throws IOException, SQLException {
    Map<String, String> texts = new LinkedHashMap<>();
    queries.forEach(query -> texts.put(query.toString(), TpchQueries.text(query.number())));
    return switch (engine) {
      case SERAI -> inSerai(texts);
      case POSTGRESQL -> inPostgres(texts);
      case DUCKDB -> inDuckDb(texts);
    };
  }

  private QueryTimes inSerai(Map<String, String> texts) throws IOException, SQLException {
    Path data = Path.of(folder, "warehouse-" + scale);
    try (Warehouse warehouse = Warehouse.open(data);
        Session session = warehouse.session()) {
      for (Table table : Table.values()) {
        String name = table.sqlName();
        session.execute(
            "CREATE TABLE IF NOT EXISTS %s (%s, PRIMARY KEY (%s))"
                .formatted(name, table.columns(), String.join(", ", table.key())));
        if (session.execute("SELECT FROM " + name + " LIMIT 1").rows().isEmpty()) {
          try (InputStream rows = Files.newInputStream(file(table))) {
            session.copy("COPY " + name + " FROM STDIN " + FORMAT, rows);
          }
        }
      }
      session.execute("CHECKPOINT");
      return QueryTimes.of(session, texts, rounds);
    }
  }

  private QueryTimes inPostgres(Map<String, String> texts) throws IOException, SQLException {
    try (TpchDatabase database = new TpchDatabase(Path.of(folder), scale)) {
      return QueryTimes.of(database.connection(), texts, rounds);
    }
  }

  private QueryTimes inDuckDb(Map<String, String> texts) throws IOException, SQLException {
    try (Connection connection = DuckDb.open();
        Statement statement = connection.createStatement()) {
      for (Table table : Table.values()) {
        statement.execute("CREATE TABLE %s (%s)".formatted(table.sqlName(), table.columns()));
        statement.execute("COPY %s FROM '%s' %s".formatted(table.sqlName(), file(table), FORMAT));
      }
      return QueryTimes.of(connection, texts, rounds);
    }
  }

  private Path file(Table table) throws IOException {
    Path file = Path.of(folder, table.sqlName() + "-" + scale + ".tbl");
    if (!Files.exists(file)) {
      Path partial = Path.of(file + ".partial");
      try (Writer out = Files.newBufferedWriter(partial)) {
        table.write(scale, out);
      }
      Files.move(partial, file);
    }
    return file;
  }
}
