package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.DuckDb;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.tpch.ChangeStream.Change;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What each view must hold after the stream, as DuckDB computes it from scratch. */
record DuckDbAnswers(List<Query> queries, TpchData data) implements Job<Map<Query, Contents>> {
  @Override
  public Map<Query, Contents> run() throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Connection connection = DuckDb.open();
        Statement statement = connection.createStatement()) {
      Map<Table, List<Field>> fields = fields();
      writeChanges(fields, scratch.folder());
      for (Table table : fields.keySet()) {
        statement.execute(load(table, fields.getOrDefault(table, List.of()), scratch.folder()));
      }
      Map<Query, Contents> answers = new HashMap<>();
      for (Query query : queries) {
        answers.put(query, Contents.of(QueryTimes.rows(connection, query.sql())));
      }
      return answers;
    }
  }

  private Map<Table, List<Field>> fields() {
    Map<Table, List<Field>> fields = new EnumMap<>(Table.class);
    for (Table table : queries.stream().flatMap(query -> query.tables().stream()).toList()) {
      fields.put(
          table,
          queries.stream().flatMap(query -> query.fields(table).stream()).distinct().toList());
    }
    return fields;
  }

  private void writeChanges(Map<Table, List<Field>> fields, Path folder) throws IOException {
    Map<Table, PrintWriter> files = new EnumMap<>(Table.class);
    for (Table table : fields.keySet()) {
      files.put(table, new PrintWriter(Files.newBufferedWriter(folder.resolve(table.sqlName()))));
    }
    List<Table> tables = List.copyOf(fields.keySet());
    Map<Table, List<Values>> values =
        Values.of(data, tables, table -> fields.getOrDefault(table, List.of()));
    ChangeStream.generate(
        data,
        tables,
        change ->
            Objects.requireNonNull(files.get(change.table()))
                .println(line(change, values.getOrDefault(change.table(), List.of()))));
    files.values().forEach(PrintWriter::close);
  }

  private static String line(Change change, List<Values> fields) {
    StringBuilder line = new StringBuilder().append(change.weight());
    for (Values values : fields) {
      Object cell =
          switch (values.field().type().kind()) {
            case TEXT -> values.text(change.row());
            case NUMERIC -> BigDecimal.valueOf(values.word(change.row()), 2);
            case DATE -> LocalDate.ofEpochDay(values.word(change.row()));
            default -> values.word(change.row());
          };
      line.append('|').append(cell);
    }
    return line.toString();
  }

  private static String load(Table table, List<Field> fields, Path folder) {
    String name = table.sqlName();
    String columns =
        fields.stream().map(f -> f.name() + " " + f.type()).collect(Collectors.joining(", "));
    return """
        CREATE TABLE change (weight integer, %2$s);
        COPY change FROM '%3$s' (FORMAT csv, DELIMITER '|', HEADER false, AUTO_DETECT false);
        CREATE TABLE %1$s AS SELECT * FROM change
          ANTI JOIN (SELECT * FROM change WHERE weight < 0) deleted USING (%4$s);
        DROP TABLE change
        """
        .formatted(name, columns, folder.resolve(name), String.join(", ", table.key()));
  }
}
