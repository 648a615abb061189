package io.serai.modeling.vault;

import io.serai.catalog.Source;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.export.MappingOption;
import io.serai.modeling.vault.export.sheet.SheetProposal;
import io.serai.modeling.vault.propose.KeyProbe;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.modeling.vault.propose.Proposer;
import io.serai.modeling.vault.propose.Scope;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.source.Sources;
import io.serai.warehouse.source.Sync;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Statements;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Works out the proposal for a CREATE VAULT, from the tables as their first load has left them. */
public record Proposals(Statements statements) {
  public Proposal of(VaultStatement.Create create, Execution execution, LongSupplier ids) {
    Map<String, String> options = new LinkedHashMap<>();
    create.options().forEach(option -> options.put(option.name().text(), option.value()));
    byte[] sheet = MappingOption.file(create);
    Overrides overrides = sheet == null ? Overrides.parse(options) : Overrides.NONE;
    List<String> from = create.from().stream().map(Name::text).distinct().toList();
    from.forEach(schema -> Scope.requireCopied(execution.catalog(), schema));
    create.from().forEach(schema -> catchUp(schema, execution));
    new ReadGate(execution).awaitRows(Scope.of(execution.catalog(), from, overrides).tables());
    KeyProbe probe = new QueryProbe(statements, execution);
    if (sheet != null) {
      probe = new RememberingProbe(probe);
      overrides = SheetProposal.read(sheet, from, execution.catalog(), probe);
    }
    return Proposer.propose(execution.catalog(), create.name().text(), from, overrides, probe, ids);
  }

  /** Files and dictionaries give tables their columns, so a source must have caught up. */
  private static void catchUp(Name schema, Execution execution) {
    Source source = execution.catalog().source(schema.text());
    if (source == null || source.phase() != Source.Phase.ACTIVE) {
      return;
    }
    try {
      new Sync((Sources) execution.engine().sourceWatch())
          .run(new Statement.Sync(schema), execution);
    } catch (SeraiException unreachable) {
      execution.cancellation().check();
      execution.warn(
          SqlState.WARNING,
          "the vault starts from the present copy of %s: %s"
              .formatted(source, unreachable.problem().message()));
    }
  }
}
