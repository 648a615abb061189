package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.log.LogPosition;
import io.serai.storage.table.ChunkKeeper;
import io.serai.storage.table.ChunkLimits;
import io.serai.storage.table.IndexHandover;
import io.serai.storage.table.Table;
import io.serai.storage.table.TableImage;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The writer's tables and facts. Commits and the replay of the log change them the same way. */
final class WorkingSet implements Contents {
  private final ChunkLimits limits;
  private final Checkpointer keeper;
  private final ChunkKeeper derivedKeeper;
  private final ChunkFiles files;
  private final OpenChunks<Long> openChunks;
  private final Long2ObjectOpenHashMap<Table> tables = new Long2ObjectOpenHashMap<>();

  /** The tables that were made, edited or dropped since the last {@link #settle}. */
  private final LongLinkedOpenHashSet touched = new LongLinkedOpenHashSet();

  // Published states share these three, so each is copied before it changes.
  private Long2ObjectOpenHashMap<Version> versions = new Long2ObjectOpenHashMap<>();
  private LongOpenHashSet derived = new LongOpenHashSet();
  private Object2ObjectOpenHashMap<String, String> facts = new Object2ObjectOpenHashMap<>();

  private ChunkFiles.Loader loader;
  private boolean factsAreShared;
  private long timestamp;
  private long purges;

  /** No fewer than the {@link Table#recentKeys} of all tables. */
  private long recentKeys;

  /** That of the index that was sealed last, whose recent keys stay on the heap until it ends. */
  private IndexHandover handover = IndexHandover.NONE;

  /** The recent keys at which a quarter of the room is taken again, and the writer waits for it. */
  private long handoverDue;

  WorkingSet(Limits limits, Checkpointer keeper) {
    this.files = keeper.files();
    this.loader = files.loader();
    this.limits = limits.chunk();
    this.openChunks = new OpenChunks<>(limits.openBytes());
    this.keeper = keeper;
    this.derivedKeeper = ChunkKeeper.withoutFiles(limits.chunk().memory());
  }

  void load(Manifest manifest) throws IOException {
    timestamp = manifest.timestamp();
    facts.putAll(manifest.facts());
    purges = manifest.isScrubDue() ? 1 : 0;
    for (Map.Entry<Long, TableImage> image : manifest.tables().entrySet()) {
      loadTable(image.getKey(), image.getValue());
    }
  }

  @Override
  public @Nullable TableVersion table(long id) {
    Table table = tables.get(id);
    return table == null ? null : table.version();
  }

  @Override
  public @Nullable String fact(String name) {
    return facts.get(name);
  }

  long timestamp() {
    return timestamp;
  }

  boolean isDerived(long id) {
    return derived.contains(id);
  }

  Table existing(long id) {
    Table table = tables.get(id);
    if (table == null) {
      throw new IllegalArgumentException("there is no table " + id);
    }
    return table;
  }

  void createTable(long id, Layout layout) {
    add(id, Table.create(layout, limits, keeper));
  }

  void loadTable(long id, TableImage image) throws IOException {
    add(id, Table.load(image, loader, limits, keeper));
  }

  /** See {@link Table#adopt}. */
  void adopt(long id, Table built, TableImage image) throws IOException {
    existing(id).adopt(built, image, files.loader());
    touched.add(id);
  }

  /** Tells which files have been loaded since the last call, and lets go of them. */
  LongSet endLoading() {
    LongSet serials = loader.serials();
    loader = files.loader();
    return serials;
  }

  void createDerivedTable(long id, Layout layout) {
    add(id, Table.create(layout, limits, derivedKeeper));
    derived = derived.clone();
    derived.add(id);
  }

  void dropTable(long id) {
    purges += tables.remove(id).isFrozen() ? 1 : 0;
    openChunks.forget(id);
    touched.add(id);
    if (isDerived(id)) {
      derived = derived.clone();
      derived.remove(id);
    }
  }

  /** Throws if the edit cannot be applied. */
  void check(Edit edit) {
    existing(edit.table()).check(edit);
    if (edit instanceof Edit.Freeze freeze) {
      requireAbsent(freeze.copy());
    }
  }

  /** A table that is frozen under its own id gives way to the copy. */
  void apply(Edit edit) {
    Table table = existing(edit.table());
    if (edit instanceof Edit.Freeze freeze) {
      tables.put(freeze.copy(), table.freeze(freeze.columnIds()));
      touched.add(freeze.copy());
    } else {
      recentKeys -= table.recentKeys();
      table.apply(edit);
      recentKeys += table.recentKeys();
      touched.add(edit.table());
      openChunks
          .written(edit.table(), table.openChunkBytes())
          .forEach(id -> existing(id).endOpenChunk());
      if (recentKeys > Math.min(handoverDue, limits.recentKeys())) {
        handover.complete();
      }
      if (recentKeys > limits.recentKeys()) {
        sealLargestIndex();
      }
    }
  }

  /** Between commits, makes versions that read the same rows from the files of the last scrub. */
  void adoptScrubbedFiles() {
    for (Long2ObjectMap.Entry<Table> table : tables.long2ObjectEntrySet()) {
      if (table.getValue().adoptScrubbedFiles()) {
        touched.add(table.getLongKey());
      }
    }
    settle(timestamp);
  }

  void putFact(String name, String value) {
    ownFacts().put(name, value);
  }

  void removeFact(String name) {
    ownFacts().remove(name);
  }

  /** Ends a commit: compacts what it touched, and makes the versions that will be published. */
  void settle(long commitTimestamp) {
    timestamp = commitTimestamp;
    if (!touched.isEmpty()) {
      versions = versions.clone();
    }
    while (!touched.isEmpty()) {
      long id = touched.removeFirstLong();
      Table table = tables.get(id);
      if (table == null) {
        versions.remove(id);
      } else if (table.isReloading()) {
        throw new IllegalStateException("the reload of table " + id + " has not ended");
      } else {
        table.settle();
        versions.put(id, table.version());
      }
    }
  }

  /** The state as of the last {@link #settle}. */
  State state(LogPosition position, long nextSerial, List<FiledTable> staged) {
    factsAreShared = true;
    return new State(timestamp, versions, derived, facts, position, nextSerial, staged, purges);
  }

  private void sealLargestIndex() {
    recentKeys = tables.values().stream().mapToLong(Table::recentKeys).sum();
    if (recentKeys > limits.recentKeys()) {
      long largest =
          Collections.max(
              tables.keySet(), Comparator.comparingLong(id -> existing(id).recentKeys()));
      long sealedKeys = existing(largest).recentKeys();
      recentKeys -= sealedKeys;
      handoverDue = recentKeys + sealedKeys / 4;
      handover = existing(largest).handOverIndex();
      keeper.complete(handover);
      touched.add(largest);
    }
  }

  private void add(long id, Table table) {
    requireAbsent(id);
    tables.put(id, table);
    touched.add(id);
  }

  void requireAbsent(long id) {
    if (tables.containsKey(id)) {
      throw new IllegalArgumentException("table " + id + " exists already");
    }
  }

  private Map<String, String> ownFacts() {
    if (factsAreShared) {
      facts = facts.clone();
      factsAreShared = false;
    }
    return facts;
  }
}
