package io.serai.warehouse.schema;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.repository.CommentText;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW CREATE of a table or a view: a statement that would make it again. */
final class ShowCreate implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    Relation relation = execution.binder().relation(show.name());
    ObjectKind kind = Relations.kindOf(relation);
    if (kind != show.kind()
        && !(show.kind() == ObjectKind.VIEW && kind == ObjectKind.MATERIALIZED_VIEW)) {
      throw Relations.notA(show.kind(), relation);
    }
    String head = "CREATE " + kind.sql() + " " + Quoting.name(relation.schema(), relation.name());
    String body =
        relation instanceof View view
            ? viewBody(view)
            : TableText.of(relation, execution.catalog());
    out.add(relation.qualifiedName(), head + body + CommentText.of(relation, execution.catalog()));
  }

  private static String viewBody(View view) {
    return (view.columns().isEmpty() ? "" : " " + names(view.columns()))
        + Quoting.options(view.options())
        + " AS\n"
        + view.sql();
  }

  private static String names(List<Attribute> columns) {
    return columns.stream()
        .map(column -> Quoting.name(column.name()))
        .collect(joining(", ", "(", ")"));
  }
}
