package io.serai.warehouse.control;

import static java.util.stream.Collectors.joining;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** SET, and RESET of one setting. */
final class SetSetting implements Handler<Statement.SetSetting> {
  @Override
  public CommandTag run(Statement.SetSetting set, Execution execution) {
    if (set.local()) {
      warnIfAlone("SET LOCAL", execution);
    }
    execution.settings().set(set.name(), set.values().isEmpty() ? null : text(set), set.local());
    return CommandTag.of(set.spelledReset() ? "RESET" : "SET");
  }

  static void warnIfAlone(String command, Execution execution) {
    if (!execution.control().isShared()) {
      execution.warn(
          SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
    }
  }

  private static String text(Statement.SetSetting set) {
    if (set.name().equals(KnownSettings.SEARCH_PATH)) {
      return set.values().stream().map(Quoting::name).collect(joining(", "));
    }
    if (set.values().size() > 1 && !set.name().equals("datestyle")) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "SET " + set.name() + " takes only one argument");
    }
    return String.join(", ", set.values());
  }
}
