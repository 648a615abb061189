package io.serai.modeling.vault.propose;

import io.serai.catalog.Catalog;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Vault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vault's model, and the tables that it has gained.
 *
 * @param warnings what a person should hear even without asking for the reasons
 */
public record Proposal(
    Vault vault, List<Part> parts, List<Omission> omissions, List<String> warnings) {
  /**
   * A new table, and why it is there.
   *
   * @param source the tables that it is made for, by their qualified names
   */
  public record Part(VaultTable table, @Nullable String source, String reason) {}

  /** A table or a foreign key that the vault does not model. */
  public record Omission(String name, String source, String reason) {}

  public List<VaultTable> tables() {
    return parts.stream().map(Part::table).toList();
  }

  /** Takes a catalog that has the vault's schema. It adds no views. */
  public Catalog addTo(Catalog catalog) {
    return catalog.withRelations(tables()).withVault(vault);
  }
}
