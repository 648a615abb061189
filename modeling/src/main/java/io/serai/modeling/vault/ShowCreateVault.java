package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW CREATE VAULT. */
final class ShowCreateVault implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    Vault vault = execution.catalog().vaults().require(show.name().name());
    if (vault.from().isEmpty()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("all the sources of vault \"" + vault.name() + "\" have been dropped")
          .hint("SHOW VAULT lists its tables.");
    }
    String from = vault.from().stream().map(Quoting::name).collect(joining(", "));
    out.add(
        vault.name(),
        "CREATE VAULT "
            + Quoting.name(vault.name())
            + " FROM "
            + from
            + Quoting.options(Overrides.parse(vault.options()).options()));
  }
}
