package io.serai.warehouse.evolution;

import io.serai.catalog.Catalog;
import io.serai.catalog.TableChange;
import io.serai.sql.evolution.Evolved;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.warehouse.changes.Recorder;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import io.serai.warehouse.pathway.PathwayEvolution;
import java.time.Instant;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.LongSupplier;

/**
 * What follows from one transaction's changes to tables, in stages. It changes nothing itself, so
 * it may be run again on a later catalog, or only to see what would happen.
 *
 * @param newIds gives ids for the relations that a stage makes
 * @param at when the transaction committed, at its source
 */
public record Evolution(LongSupplier newIds, Instant at) {
  private static final List<TableFollower> FOLLOWERS =
      ServiceLoader.load(TableFollower.class, TableFollower.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  public Draft follow(Draft draft, List<TableChange> changes) {
    return follow(draft, draft.catalog().withTables(changes), changes);
  }

  /** Takes a catalog that has the changes already, and the views as they were. */
  public Draft follow(Draft draft, Catalog changed, List<TableChange> changes) {
    Adaptation adapted = adapt(draft, changed, changes);
    return record(
        draft.reshaping(adapted::writeTo), evolve(draft, adapted, changes), adapted, changes);
  }

  /**
   * The catalog that {@link #follow} gives, for less work. It lacks the tables that the changes
   * archive, and if they concern no view they are not recorded at all.
   */
  public Catalog preview(Draft draft, Catalog changed, List<TableChange> changes) {
    Adaptation adapted = adapt(draft, changed, changes);
    PathwayEvolution.Outcome outcome = evolve(draft, adapted, changes);
    Evolved views = outcome.evolved();
    return views.effects().isEmpty() && views.choices().isEmpty() && outcome.doubts().isEmpty()
        ? views.catalog()
        : record(
                draft, outcome, adapted, changes.stream().map(TableChange::withoutArchive).toList())
            .catalog();
  }

  private Adaptation adapt(Draft draft, Catalog changed, List<TableChange> changes) {
    Adaptation adapted = Adaptation.of(changed);
    for (TableFollower follower : FOLLOWERS) {
      Occasion occasion =
          new Occasion(draft.catalog(), adapted.catalog(), adapted.after(changes), newIds, at);
      adapted = adapted.then(follower.follow(occasion));
    }
    return adapted;
  }

  private PathwayEvolution.Outcome evolve(
      Draft draft, Adaptation adapted, List<TableChange> changes) {
    return PathwayEvolution.follow(
        ViewEvolution.follow(draft.catalog(), adapted.catalog(), adapted.after(changes)), newIds);
  }

  private Draft record(
      Draft draft,
      PathwayEvolution.Outcome outcome,
      Adaptation adapted,
      List<TableChange> changes) {
    return new Recorder(draft, outcome.evolved(), newIds, at)
        .noting(adapted.consequences())
        .changes(changes, outcome.doubts());
  }
}
