package io.serai.modeling.vault.export;

import io.serai.modeling.vault.Proposals;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** EXPORT VAULT, and the way back for a mapping sheet. It starts after the vault's statements. */
public final class ExportFeature implements Feature {
  /** The JDBC driver accepts no other tag once it has sent or received a file. */
  static final CommandTag COPIED = new CommandTag("COPY", 1L);

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(VaultStatement.Export.class, new ExportVault(new Proposals(statements)));
    statements.divert(
        VaultStatement.Create.class,
        (create, execution) -> create.readsStdin(),
        (create, execution) -> {
          statements.find(MappingOption.receive(create, execution)).run(execution);
          return COPIED;
        });
    statements.divert(
        VaultStatement.ExplainCreate.class,
        (explain, execution) -> explain.create().readsStdin(),
        (explain, execution) -> {
          VaultStatement.Create create = MappingOption.receive(explain.create(), execution);
          // psql takes any other answer to its file for a failure.
          execution.sink().completed(COPIED);
          return statements.find(new VaultStatement.ExplainCreate(create)).run(execution);
        });
  }
}
