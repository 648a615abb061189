package io.serai.warehouse.keep;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.catalog.Vaults;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.Outcomes;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.warehouse.engine.Engine;
import java.util.List;

/**
 * A source's move to another mode. One commit holds the option, the tables' loss of their rows and
 * the new plans; what is left to do follows from that commit, so a restart finishes it.
 */
public final class KeepChange {
  /** Present while files may still hold rows that are no longer to be kept. */
  private static final String SCRUB_OWED = "keep.scrub_owed";

  private KeepChange() {}

  /** The catalog in which the source has its new options. Nothing may feed it meanwhile. */
  public static Catalog applyTo(Catalog catalog, Source changed) {
    Keep was = requireNonNull(catalog.source(changed.id())).keep();
    List<Vault> vaults = catalog.vaults().from(changed.name());
    if (changed.keep() != Keep.COPY && !vaults.isEmpty()) {
      throw SqlState.DEPENDENT_OBJECTS_STILL_EXIST
          .error(
              "cannot stop copying %s because %s depends on it".formatted(changed, vaults.get(0)))
          .detail(Vaults.NEEDS_COPY)
          .hint("Keep the copy, or drop the vault first.");
    }
    Catalog result = catalog.withSource(changed);
    if (changed.keep() == Keep.COPY && was != Keep.COPY) {
      return result.withRelations(
          result.tablesOf(changed).stream().map(table -> table.withLoaded(false)).toList());
    }
    requireNoStartable(result);
    for (Index index : strandedIndexes(result)) {
      result = result.withoutIndex(index);
    }
    return result;
  }

  /** Empties the tables that one catalog copies and the next does not. */
  public static void follow(Catalog before, Catalog after, Changeset changes) {
    for (Source source : after.sources()) {
      Source old = before.source(source.id());
      if (old == null || old.keep() == source.keep() || source.keep() == Keep.COPY) {
        continue;
      }
      changes.putFact(SCRUB_OWED, Long.toString(changes.timestamp()));
      if (old.keep() == Keep.COPY) {
        for (MirroredTable table : after.tablesOf(source)) {
          changes.dropTable(table.id());
          changes.createTable(table.id(), table.layout());
        }
      }
    }
  }

  /** Returns once no file holds what the changes of mode so far have given up. */
  public static void scrub(Engine engine) {
    String owed;
    try (Reading reading = engine.maintainer().read()) {
      owed = reading.snapshot().fact(SCRUB_OWED);
    }
    if (owed != null) {
      engine.scrub();
      Outcomes.await(
          engine
              .maintainer()
              .submit(
                  changes -> {
                    if (owed.equals(changes.fact(SCRUB_OWED))) {
                      changes.removeFact(SCRUB_OWED);
                    }
                  }));
    }
  }

  private static void requireNoStartable(Catalog catalog) {
    for (View view : catalog.views()) {
      if (view.isStartable()
          && view.uses().stream().anyMatch(id -> catalog.keepOf(id) != Keep.COPY)) {
        throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
            .error("startable \"" + view.qualifiedName() + "\" needs the copies of its tables")
            .hint("Drop it first, or leave the source at keep = 'copy'.");
      }
    }
  }

  private static List<Index> strandedIndexes(Catalog catalog) {
    return catalog.indexes().stream()
        .filter(index -> catalog.keepOf(index.relation()) != Keep.COPY)
        .toList();
  }
}
