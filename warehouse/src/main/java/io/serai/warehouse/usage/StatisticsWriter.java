package io.serai.warehouse.usage;

import static io.serai.warehouse.usage.UsageTables.ETL_STATISTICS;
import static io.serai.warehouse.usage.UsageTables.QUERY_STATISTICS;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.Outcomes;
import io.serai.core.table.Edit;
import io.serai.maintenance.Reading;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what has happened since its last round in one commit, and nothing if nothing has. */
final class StatisticsWriter {
  private final Engine engine;
  private final QueryLog queries;
  private final LoadLog loadLog;
  private final AuditTail audits;
  private final ViewFlow views;
  private final VaultFlow vaults;

  /** Today's names of the catalog's relations, sources, sinks and vaults, whose ids all differ. */
  private Map<Long, String> names = Map.of();

  private @Nullable Catalog followed;

  StatisticsWriter(Engine engine, VaultFlow vaults) {
    this.vaults = vaults;
    this.engine = engine;
    this.views = new ViewFlow(engine.maintainer());
    try (Reading reading = engine.maintainer().read()) {
      this.queries = new QueryLog(reading.snapshot());
      this.loadLog = new LoadLog(reading.snapshot());
      this.audits = new AuditTail(reading.snapshot());
    }
  }

  QueryLog queries() {
    return queries;
  }

  /** Returns once it is all visible. */
  void write(Tray.Contents runs, List<Load> reported, Map<Long, String> routes) {
    List<Edit> edits = new ArrayList<>();
    try (Reading reading = engine.maintainer().read()) {
      Contents stored = reading.snapshot();
      Catalog catalog = engine.catalogOf(stored);
      if (!catalog.equals(followed)) {
        follow(catalog, stored, edits);
      }
      queries.write(runs, catalog, edits);
      List<Load> loads = new ArrayList<>(audits.news(stored, catalog));
      loads.addAll(reported);
      loads.addAll(views.news(stored, catalog));
      loads.addAll(vaults.news(stored, catalog));
      loadLog.write(loads, catalog, id -> names.getOrDefault(id, routes.get(id)), edits);
    }
    commit(edits);
  }

  void trim(UsageSettings settings) {
    List<Edit> edits = new ArrayList<>();
    Instant cutoff = settings.retention().before(Instant.now());
    try (Reading reading = engine.maintainer().read()) {
      queries.trim(reading.snapshot(), cutoff, settings.rows(), edits);
      loadLog.trim(reading.snapshot(), cutoff, settings.rows(), edits);
    }
    commit(edits);
  }

  void forgetConstants() {
    List<Edit> edits = new ArrayList<>();
    try (Reading reading = engine.maintainer().read()) {
      queries.forgetConstants(reading.snapshot(), edits);
    }
    commit(edits);
  }

  private void follow(Catalog catalog, Contents stored, List<Edit> edits) {
    Map<Long, String> today = new HashMap<>();
    for (Relation relation : catalog.relations()) {
      today.put(relation.id(), relation.qualifiedName());
    }
    catalog.sources().forEach(source -> today.put(source.id(), source.name()));
    catalog.sinks().all().forEach(sink -> today.put(sink.id(), sink.name()));
    catalog.vaults().all().forEach(vault -> today.put(vault.id(), vault.name()));
    // A kill may have come between a rename and this round.
    if (followed == null
        || names.entrySet().stream()
            .anyMatch(
                it -> !it.getValue().equals(today.getOrDefault(it.getKey(), it.getValue())))) {
      StoredRows.of(QUERY_STATISTICS, stored).rename("view_id", "view_name", today::get, edits);
      StoredRows loads = StoredRows.of(ETL_STATISTICS, stored);
      loads.rename("table_id", "table_name", today::get, edits);
      loads.rename("process_id", "process_name", today::get, edits);
    }
    queries.hits().follow(catalog);
    names = today;
    followed = catalog;
  }

  private void commit(List<Edit> edits) {
    if (edits.isEmpty()) {
      return;
    }
    String audited = audits.reached().toString();
    Outcomes.await(
        engine
            .maintainer()
            .submit(
                changes -> {
                  edits.forEach(changes::apply);
                  if (!audited.equals(changes.fact(AuditTail.FACT))) {
                    changes.putFact(AuditTail.FACT, audited);
                  }
                }));
  }
}
