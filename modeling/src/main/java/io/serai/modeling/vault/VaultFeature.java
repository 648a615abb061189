package io.serai.modeling.vault;

import io.serai.modeling.vault.evolve.ShowVersions;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements that make, show, rename and drop Data Vaults. */
public final class VaultFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    Proposals proposals = new Proposals(statements);
    statements.register(VaultStatement.Create.class, new CreateVault(proposals));
    statements.register(VaultStatement.ExplainCreate.class, new ExplainVault(proposals));
    statements.register(VaultStatement.Show.class, new ShowVault());
    statements.register(VaultStatement.ShowVersions.class, new ShowVersions());
    statements.register(
        Statement.ShowObjects.class, s -> s.kind() == ObjectKind.VAULT, new ShowVaults());
    statements.register(
        Statement.ShowCreate.class, s -> s.kind() == ObjectKind.VAULT, new ShowCreateVault());
    statements.register(
        Statement.Rename.class, s -> s.kind() == ObjectKind.VAULT, new RenameVault());
    statements.register(Statement.Drop.class, s -> s.kind() == ObjectKind.VAULT, new DropVault());
  }
}
