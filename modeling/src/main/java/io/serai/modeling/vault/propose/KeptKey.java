package io.serai.modeling.vault.propose;

import org.jspecify.annotations.Nullable;

/** After a schema change, a table keeps its business key while it can, and so its history. */
final class KeptKey implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    return table.keptKey().isEmpty()
        ? null
        : Identity.hub(table.keptKey(), "it has been the business key so far");
  }
}
