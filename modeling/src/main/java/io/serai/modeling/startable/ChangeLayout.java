package io.serai.modeling.startable;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.TableAction;
import io.serai.sql.syntax.TableStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** ALTER STARTABLE … SET and RESET. The rows are moved in the background, and stay readable. */
final class ChangeLayout implements Handler<TableStatement.AlterTable> {
  static boolean serves(TableStatement.AlterTable alter, Execution execution) {
    return alter.actions().stream().allMatch(TableAction.SetOptions.class::isInstance)
        && execution.binder().findIndex(alter.name()) == null
        && execution.binder().find(alter.name()) instanceof View view
        && view.isStartable();
  }

  @Override
  public CommandTag run(TableStatement.AlterTable alter, Execution execution) {
    String command = "ALTER " + alter.kind().sql();
    execution.requireWritable(command);
    Relation startable = execution.binder().relation(alter.name());
    Map<String, String> options = new HashMap<>();
    for (TableAction action : alter.actions()) {
      TableAction.SetOptions change = (TableAction.SetOptions) action;
      options.putAll(Layouts.options(change.set()));
      options.putAll(
          Layouts.options(
              change.reset().stream().map(it -> new Statement.Option(it, "")).toList()));
    }
    execution
        .transaction()
        .define(catalog -> laidOut((View) Relations.again(startable, catalog), options, catalog));
    return CommandTag.of(command);
  }

  private static Catalog laidOut(View view, Map<String, String> options, Catalog catalog) {
    StarLayout layout = Layouts.given(options, StarLayout.of(view), view.columns());
    return catalog.withViews(
        List.of(
            view.withOptions(layout.options()).withState(view.revision() + 1, view.suspension())));
  }
}
