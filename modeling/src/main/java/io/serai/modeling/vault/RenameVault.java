package io.serai.modeling.vault;

import io.serai.catalog.Catalog;
import io.serai.catalog.Vaults;
import io.serai.catalog.vault.Vault;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER VAULT … RENAME TO. No row moves, and views follow. */
final class RenameVault implements Handler<Statement.Rename> {
  private static final String COMMAND = "ALTER VAULT";

  @Override
  public CommandTag run(Statement.Rename rename, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    String name = rename.name().name();
    String newName = rename.newName().text();
    Schemas.requireUnreserved(newName);
    if (execution.catalog().vaults().named(name) == null) {
      execution.skipOrThrow(rename.ifExists(), Vaults.missing(name));
    } else {
      CatalogUpdate update = execution.engine().update(now -> renamed(now, name, newName));
      update.prepare();
      execution.engine().commit(update);
    }
    return CommandTag.of(COMMAND);
  }

  private static Catalog renamed(Catalog catalog, String name, String newName) {
    Vault vault = catalog.vaults().require(name);
    return ViewEvolution.follow(catalog, catalog.withSchemaRenamed(vault.name(), newName))
        .catalog();
  }
}
