package io.serai.modeling.vault;

import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.modeling.vault.propose.KeyProbe;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.modeling.vault.propose.Proposer;
import io.serai.modeling.vault.propose.Scope;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Statements;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Works out the proposal for a CREATE VAULT, from the tables as their first load has left them. */
record Proposals(Statements statements) {
  Proposal of(VaultStatement.Create create, Execution execution, LongSupplier ids) {
    Map<String, String> options = new LinkedHashMap<>();
    create.options().forEach(option -> options.put(option.name().text(), option.value()));
    Overrides overrides = Overrides.parse(options);
    List<String> from = create.from().stream().map(Name::text).distinct().toList();
    awaitFirstLoads(from, overrides, execution);
    KeyProbe probe = new QueryProbe(statements, execution);
    return Proposer.propose(execution.catalog(), create.name().text(), from, overrides, probe, ids);
  }

  /** A first load may take longer than one read is willing to wait, so each poll is a read. */
  private static void awaitFirstLoads(List<String> from, Overrides overrides, Execution execution) {
    while (true) {
      List<Relation> loading =
          Scope.of(execution.catalog(), from, overrides).tables().stream()
              .filter(it -> it instanceof MirroredTable mirror && !mirror.loaded())
              .toList();
      if (loading.isEmpty() || !new ReadGate(execution).pausesForAny(loading)) {
        return;
      }
    }
  }
}
