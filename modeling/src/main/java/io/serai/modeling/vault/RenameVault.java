package io.serai.modeling.vault;

import io.serai.catalog.Catalog;
import io.serai.catalog.Vaults;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;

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
    Catalog after = catalog.withSchemaRenamed(name, newName);
    // Writing its own views again is far cheaper than binding them. A stopped vault's may be stale.
    List<View> rewritten = new ArrayList<>();
    if (vault.failure() == null) {
      for (VaultViews.Definition next : VaultViews.of(after, after.vaults().require(newName))) {
        if (after.resolve(newName, next.name()) instanceof View view) {
          rewritten.add(view.withSql(next.sql()));
        }
      }
    }
    return ViewEvolution.followAbove(catalog, after, rewritten).catalog();
  }
}
