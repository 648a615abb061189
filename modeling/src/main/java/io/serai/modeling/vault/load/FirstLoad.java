package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Vault;
import io.serai.core.column.Batch;
import io.serai.core.error.Outcomes;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.storage.SharedScan;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Makes a vault. Its tables are built from a snapshot, on all cores and beside the commits. One
 * commit then adds them and the model, and loads what has changed since the snapshot. Until then
 * nothing names their files, so a kill or a cancel leaves nothing.
 */
public final class FirstLoad {
  /** More than the cores, since each thread also waits for its files to reach the disk. */
  private static final int THREADS = Runtime.getRuntime().availableProcessors() + 2;

  private final Engine engine;
  private final Catalog catalog;
  private final Vault vault;
  private final Contents sources;
  private final Staging staging;
  private final Cancellation cancellation;

  private FirstLoad(
      Engine engine,
      Catalog catalog,
      Vault vault,
      Contents sources,
      Staging staging,
      Cancellation cancellation) {
    this.engine = engine;
    this.catalog = catalog;
    this.vault = vault;
    this.sources = sources;
    this.staging = staging;
    this.cancellation = cancellation;
  }

  /**
   * Loads a vault and commits it.
   *
   * @param addition adds it to a catalog, and refuses one whose tables it no longer fits
   * @return what a person should hear about its keys
   */
  public static List<String> create(
      Engine engine, long vaultId, UnaryOperator<Catalog> addition, Cancellation cancellation) {
    // An empty commit, so that the snapshot's timestamp is the present.
    cancellation.await(engine.maintainer().submit(changes -> {}));
    try (Reading reading = engine.maintainer().read()) {
      Catalog catalog = addition.apply(engine.catalogOf(reading.snapshot()));
      Vault vault = requireNonNull(catalog.vaults().withId(vaultId));
      List<VaultTable> tables =
          catalog.requireSchema(vault.name()).relations().stream()
              .filter(VaultTable.class::isInstance)
              .map(VaultTable.class::cast)
              .toList();
      try (Staging staging = new Staging(engine.store(), tables, reading.timestamp())) {
        FirstLoad load =
            new FirstLoad(engine, catalog, vault, reading.snapshot(), staging, cancellation);
        load.build();
        load.commit(engine.update(addition));
        return staging.incidents().stream()
            .map(it -> "in " + it.table() + ", " + it.detail())
            .sorted()
            .toList();
      }
    }
  }

  private void build() {
    List<Feed> feeds = new ArrayList<>(Feed.allOf(catalog, vault));
    Owners.assign(feeds, sources);
    // Those that only one thread can load start first.
    feeds.sort(Comparator.comparing(feed -> feed.mapping.unique()));
    Crew crew = new Crew(THREADS, cancellation);
    List<Runnable> tasks = new ArrayList<>();
    for (Feed feed : feeds) {
      SharedScan scan = requireNonNull(sources.table(feed.source.id())).share(feed.selection());
      Runnable task = () -> load(feed, scan, crew);
      tasks.addAll(Collections.nCopies(feed.mapping.unique() ? THREADS : 1, task));
    }
    crew.run(tasks);
    crew.run(staging.finishers());
  }

  private void load(Feed feed, SharedScan scan, Crew crew) {
    Writer writer = feed.writer(staging);
    Consumer<Batch> loader =
        slice -> {
          crew.checkIn();
          SliceLoad.run(feed, writer, Mode.FIRST, Writer::track, slice);
        };
    try (Slices slices = feed.slices(loader)) {
      scan.send(
          slices,
          () -> {
            crew.checkIn();
            return true;
          });
      slices.finish();
    }
  }

  private void commit(CatalogUpdate update) {
    update.prepare();
    Transaction creation =
        new Transaction() {
          @Override
          public void check(Contents before) {
            cancellation.check();
            update.check(before);
          }

          @Override
          public void apply(Changeset changes) {
            staging.writeTo(changes);
            update.apply(changes);
            Failures failures = new Failures(engine, changes);
            failures.guard(vault, () -> catchUp(changes));
            failures.record();
          }

          @Override
          public boolean standsAlone() {
            return true;
          }
        };
    // The files and the snapshot must outlast the commit, so this wait cannot be given up.
    Outcomes.await(engine.maintainer().submit(creation));
    engine.announceCatalog();
  }

  private void catchUp(Changeset changes) {
    Destination.Committing commit = new Destination.Committing(changes, changes.timestamp());
    List<Long> built = Feed.allOf(catalog, vault).stream().map(it -> it.source.id()).toList();
    for (Feed feed : Feed.allOf(engine.catalogOf(changes), vault)) {
      TableVersion before = requireNonNull(sources.table(feed.source.id()));
      TableVersion after = requireNonNull(changes.table(feed.source.id()));
      if (built.contains(feed.source.id()) && Continuity.holds(feed, before, feed, after)) {
        new TableLoad(feed, commit).change(before, after);
      } else {
        new TableLoad(feed, commit).review(after);
      }
    }
  }
}
