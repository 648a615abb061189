package io.serai.modeling.storage;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.Sink;
import io.serai.catalog.SinkLedger;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.catalog.repository.Repository;
import io.serai.maintenance.Reading;
import io.serai.modeling.search.SearchFeature;
import io.serai.sql.plan.KeptTable;
import io.serai.storage.Snapshot;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.ViewPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Measures a warehouse. Each file goes to the first thing that uses it, and so counts once. */
final class WarehouseSurvey {
  private final Engine engine;
  private final Snapshot snapshot;
  private final Catalog catalog;
  private final FolderFiles files;
  private final Set<Long> chunksSeen = new HashSet<>();
  private final List<Item> items = new ArrayList<>();

  private WarehouseSurvey(Engine engine, Snapshot snapshot) {
    this.engine = engine;
    this.snapshot = snapshot;
    this.catalog = engine.catalogOf(snapshot);
    this.files = new FolderFiles(engine.folder());
  }

  static List<Item> of(Engine engine) {
    try (Reading reading = engine.maintainer().read()) {
      return new WarehouseSurvey(engine, reading.snapshot()).measure();
    }
  }

  private List<Item> measure() {
    for (Relation relation : catalog.relations()) {
      if (relation instanceof LocalTable
          || relation instanceof MirroredTable
          || relation instanceof VaultTable) {
        addRelation(Item.TABLE, relation, 0);
      } else if (relation instanceof View view && view.materialized()) {
        addRelation(Item.VIEW, view, engine.maintainer().viewMetrics(view.id()).stateBytes());
      }
    }
    addAuxiliaryViews();
    List<Long> repository = new ArrayList<>(List.of(Repository.SOURCE_NOTE.table().id()));
    for (Relation relation : catalog.relations()) {
      if (relation instanceof ArchivedTable) {
        addRelation(Item.ARCHIVE, relation, 0);
      } else if (relation instanceof RepositoryTable) {
        repository.add(relation.id());
      }
    }
    for (Sink sink : catalog.sinks().all()) {
      addTables("sink " + sink.id(), Item.SINK, sink.name(), SinkLedger.empty(sink.id()).tables());
    }
    addTables(Item.REPOSITORY, Item.REPOSITORY, RepositoryTable.SCHEMA, repository);
    Path index = engine.store().work().temporary(SearchFeature.FOLDER);
    addFiles(Item.SEARCH, "search index", engine.folder().relativize(index).toString());
    addFiles(Item.LOG, "log", "log");
    addFiles(Item.OTHER, "checkpoint", "checkpoint");
    addFiles(Item.OTHER, "obsolete chunks", "chunks");
    addFiles(Item.OTHER, "staging", "epochs");
    addFiles(Item.OTHER, "other files", "");
    return items;
  }

  /** The index that finds a row by its key counts as the primary key's, if there is one. */
  private void addRelation(String kind, Relation relation, long stateBytes) {
    TableVersion table = snapshot.table(relation.id());
    if (table == null) {
      return;
    }
    long keyBytes = table.keyIndexBytes();
    for (Index index : catalog.indexesOf(relation)) {
      long bytes = table.indexBytes(index.keys());
      if (index.isPrimaryKey()) {
        bytes += keyBytes;
        keyBytes = 0;
      }
      String key = "index " + relation.id() + "." + index.id();
      items.add(
          new Item(
              key, Item.INDEX, relation.schema() + "." + index.name(), table.rowCount(), 0, bytes));
    }
    add(
        "relation " + relation.id(),
        kind,
        relation.qualifiedName(),
        List.of(table),
        keyBytes + stateBytes);
  }

  /** One that views share is named for the first of them. */
  private void addAuxiliaryViews() {
    Set<Long> seen = new HashSet<>();
    for (View view : catalog.views()) {
      ViewPlan plan = engine.viewPlans().of(view);
      int number = 0;
      for (KeptTable kept : plan == null ? List.<KeptTable>of() : plan.plan().kept()) {
        number++;
        if (seen.add(kept.id())) {
          addTables(
              "kept " + kept.id(),
              Item.AUXILIARY,
              view.qualifiedName() + " #" + number,
              kept.stored().keySet());
        }
      }
    }
  }

  private void addTables(String key, String kind, String name, Collection<Long> ids) {
    List<TableVersion> tables =
        ids.stream().flatMap(id -> Stream.ofNullable(snapshot.table(id))).toList();
    add(key, kind, name, tables, tables.stream().mapToLong(TableVersion::keyIndexBytes).sum());
  }

  private void add(
      String key, String kind, String name, List<TableVersion> tables, long moreMemory) {
    long rows = 0;
    long disk = 0;
    long memory = moreMemory;
    for (TableVersion table : tables) {
      rows += table.rowCount();
      for (TableVersion.ChunkSpace chunk : table.chunkSpace()) {
        if (chunksSeen.add(chunk.serial())) {
          disk += files.claimChunk(chunk.serial());
          memory += chunk.memoryBytes();
        }
      }
    }
    items.add(new Item(key, kind, name, rows, disk, memory));
  }

  private void addFiles(String kind, String name, String path) {
    long bytes = files.claim(path);
    if (bytes > 0) {
      items.add(new Item(name, kind, name, null, bytes, 0));
    }
  }
}
