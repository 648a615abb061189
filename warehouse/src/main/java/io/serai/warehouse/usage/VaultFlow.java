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

  /** A table at one moment. */
  private record Sample(long vault, long rows) {}

  VaultFlow(Contents contents, Catalog catalog) {
    this.samples = sample(contents, catalog);
  }

  List<Load> news(Contents contents, Catalog catalog) {
    List<Load> loads = new ArrayList<>();
    Map<Long, Sample> next = sample(contents, catalog);
    next.forEach(
        (table, now) -> {
          Sample before = samples.get(table);
          long added = now.rows() - (before == null ? 0 : before.rows());
          if (added > 0) {
            Load.Kind kind = before == null ? Load.Kind.FULL_LOAD : Load.Kind.MAINTENANCE;
            loads.add(Load.of(now.vault(), kind, table, sampledAt, added));
          }
        });
    samples = next;
    sampledAt = Instant.now();
    return loads;
  }

  private static Map<Long, Sample> sample(Contents contents, Catalog catalog) {
    Map<Long, Sample> all = new HashMap<>();
    for (Vault vault : catalog.vaults().all()) {
      for (Relation table : catalog.requireSchema(vault.name()).relations()) {
        TableVersion rows = contents.table(table.id());
        if (table instanceof VaultTable && rows != null) {
          all.put(table.id(), new Sample(vault.id(), rows.rowCount()));
        }
      }
    }
    return all;
  }
}
