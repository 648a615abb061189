package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment;
import io.serai.catalog.vault.Vault;
import io.serai.core.type.Type;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW VAULT … VERSIONS. */
public final class ShowVersions implements Listing<VaultStatement.ShowVersions> {
  @Override
  public List<ResultColumn> columns(VaultStatement.ShowVersions show) {
    return List.of(
        new ResultColumn("version", Type.BIGINT),
        new ResultColumn("changed_at", Type.TIMESTAMPTZ),
        new ResultColumn("change", Type.BIGINT),
        ResultColumn.text("operator"),
        ResultColumn.text("table_name"),
        ResultColumn.text("detail"),
        ResultColumn.text("archive"));
  }

  @Override
  public void list(VaultStatement.ShowVersions show, Execution execution, Rows out) {
    Vault vault = execution.catalog().vaults().require(show.name().text());
    out.add(1L, null, null, "create", null, null, null);
    for (Amendment it : vault.history()) {
      out.add(
          (long) it.version(),
          it.time(),
          it.change(),
          it.operator().words(),
          it.table(),
          it.detail(),
          it.archived().isEmpty() ? null : String.join(", ", it.archived()));
    }
  }
}
