package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.Sinks;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.repository.CommentText;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.StringJoiner;

/** SHOW CREATE SINK: the statement that would make it again, with its secrets masked. */
final class ShowCreateSink implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    Sink sink = execution.catalog().sinks().named(show.name().name());
    if (sink == null) {
      throw Sinks.missing(show.name().name());
    }
    Relation view = requireNonNull(execution.catalog().relation(sink.view()));
    StringJoiner options = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
    SinkOptions.shown(sink, view)
        .forEach((option, value) -> options.add(label(option) + " = " + Quoting.string(value)));
    out.add(
        sink.name(),
        "CREATE SINK %s FROM %s.%s TYPE %s%s"
                .formatted(
                    Quoting.name(sink.name()),
                    Quoting.name(view.schema()),
                    Quoting.name(view.name()),
                    sink.type(),
                    options)
            + CommentText.of(
                "SINK " + Quoting.name(sink.name()), Referent.of(sink), execution.catalog()));
  }

  /** An option may be a reserved word, as {@code table} is. */
  private static String label(String option) {
    return option.matches("[a-z_]+") ? option : Quoting.name(option);
  }
}
