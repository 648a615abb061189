package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.Setting;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW of one setting. */
final class ShowSetting implements Listing<Statement.ShowSetting> {
  @Override
  public List<ResultColumn> columns(Statement.ShowSetting show) {
    Setting setting = KnownSettings.all().get(show.name());
    return List.of(ResultColumn.text(setting == null ? show.name() : setting.name()));
  }

  @Override
  public void list(Statement.ShowSetting show, Execution execution, Rows out) {
    out.add(execution.settings().show(show.name()));
  }
}
