package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.DuckDb;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What each view must hold after the stream, as DuckDB computes it from scratch. */
public record DuckDbAnswers(Workload workload, List<View> views)
    implements Job<Map<View, Contents>> {
  /** PostgreSQL's names for two of its functions, as far as the views use them. */
  private static final String FUNCTIONS =
      """
      CREATE MACRO date_bin(stride, moment, origin) AS time_bucket(stride, moment, origin);
      CREATE MACRO regexp_substr(string, pattern, start, nth, flags, part) AS
        CASE WHEN regexp_matches(string, pattern) THEN regexp_extract(string, pattern, part) END
      """;

  @Override
  public Map<View, Contents> run() throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Connection connection = DuckDb.open();
        Statement statement = connection.createStatement()) {
      statement.execute(FUNCTIONS);
      Changes stream = workload.changes();
      View all = new View("all", views.stream().map(View::sql).collect(Collectors.joining(" ")));
      for (Input input : all.inputs(workload.tables())) {
        Path file = scratch.folder().resolve(input.table().name());
        write(stream, input, file);
        statement.execute(load(input, file));
      }
      Map<View, Contents> answers = new HashMap<>();
      for (View view : views) {
        answers.put(view, Contents.of(QueryTimes.rows(connection, view.sql())));
      }
      return answers;
    }
  }

  /** Writes the rows that the stream leaves. */
  private static void write(Changes stream, Input input, Path file) throws IOException {
    BitSet left = new BitSet();
    stream.replay(
        change -> {
          if (change.table() == input.position()) {
            left.set(change.row(), change.kind().weight() > 0);
          }
        });
    List<Cells> cells = input.columns().stream().map(stream::cells).toList();
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      for (int row : left.stream().toArray()) {
        for (int i = 0; i < cells.size(); i++) {
          out.append(i == 0 ? "" : "|")
              .append(cells.get(i).printed(input.columns().get(i).type(), row));
        }
        out.append('\n');
      }
    }
  }

  private static String load(Input input, Path file) {
    String columns =
        input.columns().stream()
            .map(column -> column.name() + " " + column.type())
            .collect(Collectors.joining(", "));
    return """
        CREATE TABLE %1$s (%2$s);
        COPY %1$s FROM '%3$s' (FORMAT csv, DELIMITER '|', HEADER false, AUTO_DETECT false)
        """
        .formatted(input.table().name(), columns, file);
  }
}
