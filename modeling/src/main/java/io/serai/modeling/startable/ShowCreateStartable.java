package io.serai.modeling.startable;

import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.repository.CommentText;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** SHOW CREATE STARTABLE. It names the joins, since foreign keys may have come and gone. */
final class ShowCreateStartable implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    Relation relation = execution.binder().relation(show.name());
    if (!(relation instanceof View view && view.isStartable())) {
      throw Relations.notA(show.kind(), relation);
    }
    StarText star = StarText.of(view);
    StarLayout layout = StarLayout.of(view);
    Map<String, String> options = new LinkedHashMap<>();
    options.put(StarLayout.PARTITION, Layouts.text(layout.partition()));
    options.put(StarLayout.BUCKETS, Layouts.text(layout.buckets()));
    options.put(NamedJoins.OPTION, star.joins());
    out.add(
        view.qualifiedName(),
        "CREATE STARTABLE %s FROM %s%s%s"
            .formatted(
                Quoting.name(view.schema(), view.name()),
                StarText.quoted(star.fact()),
                Quoting.options(options),
                CommentText.of(view, execution.catalog())));
  }
}
