package io.serai.modeling.vault.load;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER VAULT … RESUME. The commit that clears the failure compares every table with the vault. */
final class ResumeVault implements Handler<VaultStatement.Resume> {
  private static final String COMMAND = "ALTER VAULT";

  @Override
  public CommandTag run(VaultStatement.Resume resume, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    String name = resume.name().text();
    Engine engine = execution.engine();
    engine.changeCatalog(now -> now.withVault(resumed(now.vaults().require(name))));
    Problem again = engine.catalog().vaults().require(name).failure();
    if (again != null) {
      throw again.toException();
    }
    return CommandTag.of(COMMAND);
  }

  /** One whose model no longer fits its source must not be loaded. */
  private static Vault resumed(Vault vault) {
    return Failures.hasStopped(vault) ? vault.withFailure(null) : vault;
  }
}
