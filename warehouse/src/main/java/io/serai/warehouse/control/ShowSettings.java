package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.stream.Stream;

/** SHOW ALL. */
final class ShowSettings implements Listing<Statement.ShowSettings> {
  @Override
  public List<ResultColumn> columns(Statement.ShowSettings show) {
    return Stream.of("name", "setting", "description").map(ResultColumn::text).toList();
  }

  @Override
  public void list(Statement.ShowSettings show, Execution execution, Rows out) {
    KnownSettings.all()
        .forEach(
            (name, setting) ->
                out.add(setting.name(), execution.settings().show(name), setting.description()));
  }
}
