package io.serai.modeling.vault.load;

import io.serai.catalog.RepositoryTable;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.util.List;

/** Keeps the vaults loaded. */
public final class LoadFeature implements Feature {
  @Override
  public List<RepositoryTable> tables() {
    return List.of(Incident.LEDGER.table());
  }

  @Override
  public void prepare(Engine engine) {
    engine.maintainer().recordWith(new Loader(engine));
  }

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(VaultStatement.Resume.class, new ResumeVault());
  }
}
