package io.serai.warehouse.evolution;

import io.serai.catalog.Catalog;
import io.serai.catalog.TableChange;
import io.serai.maintenance.timeline.Changeset;
import io.serai.warehouse.changes.Consequence;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a {@link TableFollower} has made of a change.
 *
 * @param catalog has all of it. A view that was given another text and no binding is bound again,
 *     and the views above it follow.
 * @param changes to the follower's own stored tables, which are made, frozen, reshaped and dropped
 *     accordingly
 * @param edits run after those, once the transaction's own rows are written. They must not fail.
 */
public record Adaptation(
    Catalog catalog,
    List<TableChange> changes,
    List<Consumer<Changeset>> edits,
    List<Consequence> consequences) {
  /** For a change that concerns no stored table. */
  public static Adaptation of(Catalog catalog) {
    return new Adaptation(catalog, List.of(), List.of(), List.of());
  }

  public Adaptation then(Adaptation next) {
    return new Adaptation(
        next.catalog,
        both(changes, next.changes),
        both(edits, next.edits),
        both(consequences, next.consequences));
  }

  /** The given changes, and then its own. */
  List<TableChange> after(List<TableChange> causes) {
    return both(causes, changes);
  }

  void writeTo(Changeset commit) {
    Migration migration = new Migration();
    changes.forEach(migration::add);
    migration.writeAround(
        commit,
        () -> {
          changes.forEach(change -> change.edits(change.fill()).forEach(commit::apply));
          edits.forEach(edit -> edit.accept(commit));
        });
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
