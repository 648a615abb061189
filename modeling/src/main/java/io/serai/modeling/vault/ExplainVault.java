package io.serai.modeling.vault;

import io.serai.catalog.VaultTable;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * EXPLAIN CREATE VAULT: a row for each table that it would make, and for each thing it would leave
 * out.
 */
record ExplainVault(Proposals proposals) implements Listing<VaultStatement.ExplainCreate> {
  @Override
  public List<ResultColumn> columns(VaultStatement.ExplainCreate explain) {
    return Stream.of("kind", "name", "source", "columns", "reason")
        .map(ResultColumn::text)
        .toList();
  }

  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public void list(VaultStatement.ExplainCreate explain, Execution execution, Rows out) {
    LongSupplier ids = new AtomicLong(execution.catalog().nextId())::getAndIncrement;
    Proposal proposal = proposals.of(explain.create(), execution, ids);
    for (Proposal.Part part : proposal.parts()) {
      VaultTable table = part.table();
      out.add(
          table.role().noun(),
          table.name(),
          part.source(),
          ShowVault.names(table.payload()),
          part.reason());
    }
    for (Proposal.Omission omission : proposal.omissions()) {
      out.add("left out", omission.name(), omission.source(), null, omission.reason());
    }
  }
}
