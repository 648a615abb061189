package io.serai.benchmarks.tpch;

import com.google.common.collect.Iterables;
import io.serai.acceptance.TpchQueries;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.DuckDb;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.tpch.StepFiles.Piece;
import io.serai.benchmarks.tpch.StepFiles.Series;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each phase of a {@link MemoryRun} must answer, as DuckDB computes it from scratch. */
record MemoryAnswers(StepFiles input) implements Job<Map<String, Contents>> {
  private static final int STEPS_PER_FILE = 100;

  @Override
  public Map<String, Contents> run() throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Connection connection = DuckDb.streaming();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          SET memory_limit = '3GB'; SET temp_directory = '%1$s/temporary';
          SET force_compression = 'uncompressed'; ATTACH '%1$s/tpch.db' AS tpch; USE tpch;
          CREATE SCHEMA deleted"""
              .formatted(scratch.folder()));
      Path file = scratch.folder().resolve("rows");
      load(statement, file, "main", Series.OTHERS, Series.ALL);
      load(statement, file, "deleted", Series.DELETED);

      Map<String, Contents> answers = new HashMap<>();
      Contents whole = views(statement);
      List.of(MemoryRun.INSERTS, MemoryRun.ONE_TRANSACTION, MemoryRun.RESTART)
          .forEach(phase -> answers.put(phase, whole));
      for (LargeQuery query : LargeQuery.values()) {
        answers.put(query.title, Contents.of(List.of(row(statement, query.sql, query.digest()))));
      }
      for (Query query : Query.all()) {
        String sql = TpchQueries.text(query.number());
        answers.put(query.toString(), Contents.of(QueryTimes.rows(connection, sql)));
      }
      statement.execute(
          """
          DELETE FROM orders WHERE o_orderkey IN (SELECT o_orderkey FROM deleted.orders);
          DELETE FROM lineitem WHERE l_orderkey IN (SELECT o_orderkey FROM deleted.orders)""");
      answers.put(MemoryRun.DELETES, views(statement));
      return answers;
    }
  }

  private static Contents views(Statement statement) throws SQLException {
    Contents digests = new Contents();
    for (Query view : MemoryRun.VIEWS) {
      digests.add(row(statement, view.sql(), new Digest(false)), 1);
    }
    return digests;
  }

  private static List<@Nullable Object> row(Statement statement, String sql, Digest digest)
      throws SQLException {
    try (ResultSet result = statement.executeQuery(sql)) {
      digest.rows(result);
    }
    return List.of(digest.toString());
  }

  /** Goes through text files, some steps at a time. */
  private void load(Statement statement, Path file, String schema, Series... series)
      throws IOException, SQLException {
    for (Table table : Table.values()) {
      statement.execute(
          "CREATE TABLE %s.%s (%s)".formatted(schema, table.sqlName(), table.columns()));
    }
    for (Series each : series) {
      for (List<List<Piece>> steps : Iterables.partition(input.steps(each), STEPS_PER_FILE)) {
        Map<Table, List<Piece>> pieces =
            steps.stream().flatMap(List::stream).collect(Collectors.groupingBy(Piece::table));
        for (Map.Entry<Table, List<Piece>> ofTable : pieces.entrySet()) {
          try (Writer out = Files.newBufferedWriter(file)) {
            for (Piece piece : ofTable.getValue()) {
              out.append(lines(piece));
            }
          }
          statement.execute(
              "COPY %s.%s FROM '%s' (FORMAT csv, DELIMITER '|', HEADER false, AUTO_DETECT false)"
                  .formatted(schema, ofTable.getKey().sqlName(), file));
        }
      }
    }
  }

  private static StringBuilder lines(Piece piece) {
    List<Field> fields = piece.table().fields();
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < piece.size(); row++) {
      for (int i = 0; i < fields.size(); i++) {
        lines.append(piece.columns().get(i).printed(fields.get(i).type(), row));
        lines.append(i + 1 < fields.size() ? '|' : '\n');
      }
    }
    return lines;
  }
}
