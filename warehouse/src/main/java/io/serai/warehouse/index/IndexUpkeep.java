package io.serai.warehouse.index;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.core.table.IndexKey;
import io.serai.maintenance.Reading;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The thread that keeps indexes near the latest commit, so that neither commits nor readers have
 * to. No answer depends on it: a reader that finds an index behind sorts the missing rows itself.
 */
final class IndexUpkeep {
  private static final Duration REST = Duration.ofMillis(200);

  private @Nullable Catalog listed;

  /** For each relation of that catalog, the keys of its indexes but the primary one. */
  private final Map<Long, List<List<IndexKey>>> declared = new LinkedHashMap<>();

  private IndexUpkeep() {}

  static Chore start(Engine engine) {
    IndexUpkeep upkeep = new IndexUpkeep();
    return Chore.start(
        "indexes",
        REST,
        checkIn -> {
          try (Reading reading = engine.maintainer().read()) {
            upkeep.tend(engine.catalogOf(reading.snapshot()), reading, checkIn);
          }
        });
  }

  private void tend(Catalog catalog, Reading reading, Runnable checkIn) {
    if (!catalog.equals(listed)) {
      list(catalog);
    }
    declared.forEach(
        (id, keys) -> {
          TableVersion table = reading.snapshot().table(id);
          if (table != null) {
            table.tendIndexes(keys, checkIn);
          }
        });
  }

  private void list(Catalog catalog) {
    declared.clear();
    for (Relation relation : catalog.relations()) {
      declared.put(
          relation.id(),
          catalog.indexesOf(relation).stream()
              .filter(it -> !it.isPrimaryKey())
              .map(Index::keys)
              .toList());
    }
    listed = catalog;
  }
}
