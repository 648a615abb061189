package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.Settings;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** SET TRANSACTION and SET SESSION CHARACTERISTICS. */
final class SetTransaction implements Handler<Statement.SetTransaction> {
  @Override
  public CommandTag run(Statement.SetTransaction set, Execution execution) {
    if (!set.forSession()) {
      SetSetting.warnIfAlone("SET TRANSACTION", execution);
    }
    apply(set.modes(), set.forSession(), execution.settings());
    return CommandTag.of("SET");
  }

  static void apply(Statement.TransactionModes modes, boolean forSession, Settings settings) {
    if (modes.isolation() != null) {
      String name = forSession ? KnownSettings.DEFAULT_ISOLATION : KnownSettings.ISOLATION;
      settings.set(name, modes.isolation(), false);
    }
    if (modes.readOnly() != null) {
      String name = forSession ? KnownSettings.DEFAULT_READ_ONLY : KnownSettings.READ_ONLY;
      settings.set(name, modes.readOnly().toString(), false);
    }
  }
}
