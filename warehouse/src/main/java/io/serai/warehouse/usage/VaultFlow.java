package io.serai.warehouse.usage;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Vault;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Samples the sizes of the vaults' tables. They only grow, so the difference is what was loaded,
 * and no commit has to report.
 */
final class VaultFlow {
  private Map<Long, Sample> samples;
  private Instant sampledAt = Instant.now();

  /**
   * A table at one moment.
   *
   * @param isFilled whether the vault's first load was over
   */
  private record Sample(long vault, long rows, boolean isFilled) {}

  VaultFlow(Contents contents, Catalog catalog) {
    this.samples = sample(contents, catalog);
  }

  List<Load> news(Contents contents, Catalog catalog) {
    List<Load> loads = new ArrayList<>();
    Map<Long, Sample> next = sample(contents, catalog);
    next.forEach(
        (table, now) -> {
          Sample before = samples.getOrDefault(table, new Sample(now.vault(), 0, false));
          if (now.rows() > before.rows()) {
            Load.Kind kind = before.isFilled() ? Load.Kind.MAINTENANCE : Load.Kind.FULL_LOAD;
            loads.add(Load.of(now.vault(), kind, table, sampledAt, now.rows() - before.rows()));
          }
        });
    samples = next;
    sampledAt = Instant.now();
    return loads;
  }

  private static Map<Long, Sample> sample(Contents contents, Catalog catalog) {
    Map<Long, Sample> all = new HashMap<>();
    for (Vault vault : catalog.vaults().all()) {
      boolean isFilled = vault.isLoaded();
      for (Relation table : catalog.requireSchema(vault.name()).relations()) {
        TableVersion rows = contents.table(table.id());
        if (table instanceof VaultTable && rows != null) {
          all.put(table.id(), new Sample(vault.id(), rows.rowCount(), isFilled));
        }
      }
    }
    return all;
  }
}
