package io.serai.warehouse.schema;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.warehouse.statement.Execution;
import java.util.List;

/** What dropping a source or a schema does to the vaults made from it. They keep their history. */
public final class VaultDrops {
  private VaultDrops() {}

  /** Before a schema is dropped: its vaults stop loading from it, if CASCADE allows that. */
  public static Catalog detached(Catalog catalog, String what, String schema, boolean cascade) {
    List<Vault> vaults = catalog.vaults().from(schema);
    if (!cascade && !vaults.isEmpty()) {
      throw Catalog.stillNeeded(what, vaults.stream().map(Vault::toString).toList())
          .hint("With CASCADE, a vault stops loading from it and keeps its history.");
    }
    Catalog result = catalog;
    for (Vault vault : vaults) {
      List<String> from = vault.from().stream().filter(it -> !it.equals(schema)).toList();
      List<Mapping> mappings =
          vault.mappings().stream().map(it -> retiredIfIn(schema, it, catalog)).toList();
      result = result.withVault(vault.withNames(vault.name(), from).withMappings(mappings));
    }
    return result;
  }

  public static void announce(Catalog before, String schema, Execution execution) {
    for (Vault vault : before.vaults().from(schema)) {
      execution.notice(vault + " no longer loads from " + schema + ", and keeps its history");
    }
  }

  private static Mapping retiredIfIn(String schema, Mapping mapping, Catalog catalog) {
    Relation table = catalog.relation(mapping.source());
    return table != null && table.schema().equals(schema)
        ? mapping.withState(Mapping.State.RETIRED)
        : mapping;
  }
}
