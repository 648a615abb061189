package io.serai.warehouse.source;

import io.serai.catalog.Referent;
import io.serai.catalog.Source;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.repository.CommentText;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** SHOW CREATE SOURCE: the statement that would make it again, with its secrets masked. */
final class ShowCreateSource implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    Source source = execution.catalog().source(show.name().name());
    if (source == null) {
      throw Sources.missing(show.name().name());
    }
    StringJoiner options = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
    for (Map.Entry<String, String> option : source.options().entrySet()) {
      String shown = SourceOptions.shown(source, option.getKey(), option.getValue());
      options.add(Quoting.name(option.getKey()) + " = " + Quoting.string(shown));
    }
    out.add(
        source.name(),
        "CREATE SOURCE "
            + Quoting.name(source.name())
            + " TYPE "
            + source.type()
            + options
            + CommentText.of(
                "SOURCE " + Quoting.name(source.name()),
                Referent.schema(source.name()),
                execution.catalog()));
  }
}
