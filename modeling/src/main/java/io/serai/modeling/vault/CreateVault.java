package io.serai.modeling.vault;

import io.serai.catalog.Catalog;
import io.serai.catalog.Vaults;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.load.FirstLoad;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.modeling.vault.propose.Scope;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;
import java.util.function.UnaryOperator;

/** CREATE VAULT. */
record CreateVault(Proposals proposals) implements Handler<VaultStatement.Create> {
  private static final String COMMAND = "CREATE VAULT";
  private static final int ATTEMPTS = 5;

  @Override
  public CommandTag run(VaultStatement.Create create, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    String name = create.name().text();
    Schemas.requireUnreserved(name);
    if (execution.catalog().vaults().named(name) != null) {
      execution.skipOrThrow(create.ifNotExists(), Vaults.nameTaken(name));
      return CommandTag.of(COMMAND);
    }
    // A trial, so that a name which is taken is refused before any wait.
    execution.catalog().withSchema(name);
    for (int attempt = 1; ; attempt++) {
      try {
        make(create, execution);
        return CommandTag.of(COMMAND);
      } catch (SeraiException failure) {
        if (failure.state() != SqlState.SERIALIZATION_FAILURE || attempt == ATTEMPTS) {
          throw failure;
        }
        execution.standAlone(COMMAND);
      }
    }
  }

  private void make(VaultStatement.Create create, Execution execution) {
    String name = create.name().text();
    Engine engine = execution.engine();
    Proposal proposal = proposals.of(create, execution, engine::newId);
    Catalog basis = execution.catalog();
    Catalog proposed = proposal.addTo(basis.withSchema(name));
    List<View> views =
        VaultViews.of(proposed, proposal.vault()).stream()
            .map(it -> it.toView(engine.newId(), name))
            .toList();
    // Ends the snapshot in which keys were looked for.
    execution.standAlone(COMMAND);
    UnaryOperator<Catalog> addition =
        now -> {
          requireSameTables(proposal.vault(), basis, now);
          return proposal.addTo(now.withSchema(name)).withRelations(views);
        };
    List<String> findings =
        FirstLoad.create(engine, proposal.vault().id(), addition, execution.cancellation());
    proposal.warnings().forEach(execution::notice);
    findings.forEach(execution::notice);
  }

  private static void requireSameTables(Vault vault, Catalog basis, Catalog now) {
    for (String schema : vault.from()) {
      Scope.requireCopied(now, schema);
      if (!shapes(vault, basis, schema).equals(shapes(vault, now, schema))) {
        throw SqlState.SERIALIZATION_FAILURE
            .error("could not serialize access due to a concurrent change of \"" + schema + "\"")
            .hint("Run the statement again.");
      }
    }
  }

  private static List<List<?>> shapes(Vault vault, Catalog catalog, String schema) {
    return catalog.requireSchema(schema).relations().stream()
        .filter(Scope.admitting(catalog, Overrides.parse(vault.options())))
        .<List<?>>map(it -> List.of(it.id(), it.name(), it.columns(), it.key(), it.foreignKeys()))
        .toList();
  }
}
