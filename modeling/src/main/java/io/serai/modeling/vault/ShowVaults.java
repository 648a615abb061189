package io.serai.modeling.vault;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW VAULTS. */
final class ShowVaults implements Listing<Statement.ShowObjects> {
  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("name"),
        ResultColumn.text("sources"),
        ResultColumn.text("state"),
        new ResultColumn("version", Type.INTEGER),
        new ResultColumn("hubs", Type.INTEGER),
        new ResultColumn("links", Type.INTEGER),
        new ResultColumn("satellites", Type.INTEGER),
        ResultColumn.text("hash_convention"),
        ResultColumn.text("hash_algorithm"),
        new ResultColumn("collisions", Type.BIGINT),
        ResultColumn.text("error"));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    Catalog catalog = execution.catalog();
    for (Vault vault : catalog.vaults().all()) {
      Problem failure = vault.failure();
      out.add(
          vault.name(),
          String.join(", ", vault.from()),
          state(vault),
          vault.version(),
          vault.hubs().size(),
          vault.links().size(),
          vault.mappings().stream().mapToInt(it -> it.satellites().size()).sum(),
          Overrides.spelling(vault.hashing().convention()),
          Overrides.spelling(vault.hashing().algorithm()),
          execution.transaction().storedRows(requireNonNull(catalog.relation(vault.collisions()))),
          failure == null ? null : failure.message());
    }
  }

  private static String state(Vault vault) {
    if (vault.from().isEmpty()) {
      return "detached";
    }
    return vault.failure() == null ? "current" : "failed";
  }
}
