package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.StagedTable;
import io.serai.storage.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A new vault's tables, built beside the commits. Any number of threads may load them. */
final class Staging implements Destination, AutoCloseable {
  private final long timestamp;
  private final Map<Long, StagedTable> tables = new HashMap<>();
  private final Set<Incident> incidents = ConcurrentHashMap.newKeySet();

  Staging(Store store, List<VaultTable> models, long timestamp) {
    this.timestamp = timestamp;
    models.forEach(table -> tables.put(table.id(), store.stageTable(table.layout())));
  }

  @Override
  public long timestamp() {
    return timestamp;
  }

  @Override
  public void scan(long table, Selection selection, BatchSink sink) {
    StagedTable staged = requireNonNull(tables.get(table));
    synchronized (staged) {
      staged.version().scan(selection, sink);
    }
  }

  @Override
  public void append(long table, Batch rows) {
    StagedTable staged = requireNonNull(tables.get(table));
    synchronized (staged) {
      staged.apply(Edit.append(table, rows));
    }
  }

  @Override
  public void report(Incident incident) {
    incidents.add(incident);
  }

  Set<Incident> incidents() {
    return incidents;
  }

  /** For each table, what puts its last rows on disk. */
  List<Runnable> finishers() {
    return tables.values().stream().<Runnable>map(table -> table::finish).toList();
  }

  void writeTo(Changeset changes) {
    tables.forEach(changes::createTable);
    incidents.forEach(incident -> changes.apply(incident.toEdit()));
  }

  @Override
  public void close() {
    tables.values().forEach(StagedTable::close);
  }
}
