package io.serai.sql.evolution;

import io.serai.catalog.Catalog;
import io.serai.catalog.Choice;
import io.serai.catalog.Input;
import io.serai.catalog.TableChange;
import io.serai.catalog.View;
import io.serai.sql.evolution.Follower.Followed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes views follow one transaction's schema changes, by the rules in {@code docs/evolution.md}.
 * It is a function of catalogs alone. Each view is taken in turn, after those that it reads:
 *
 * <ol>
 *   <li>{@link Pursuit} finds its tables and columns again;
 *   <li>{@link Impact} tells whether that concerns it, which for most views is the end;
 *   <li>{@link Attempt} rewrites and binds its text, or suspends it.
 * </ol>
 */
public final class ViewEvolution {
  private final Scene scene;
  private final Follower follower;
  private final Set<Long> visited = new HashSet<>();
  private final List<View> changed = new ArrayList<>();
  private final List<ViewEffect> effects = new ArrayList<>();
  private final List<Choice> choices = new ArrayList<>();

  private ViewEvolution(
      Catalog before, Catalog after, List<TableChange> changes, Set<Long> replaced) {
    this.scene = new Scene(before, after);
    this.follower = new Follower(scene, new RenamedLabels(changes), replaced);
  }

  /**
   * Follows changes to tables. A view that cannot is suspended, so no view makes this fail.
   *
   * @param after has the changes, and the views as they were
   */
  public static Evolved follow(Catalog before, Catalog after, List<TableChange> changes) {
    return new ViewEvolution(before, after, changes, Set.of()).run();
  }

  /**
   * Follows renames of relations or of a schema, and views that have been added or given another
   * text or other columns. Such a text has today's names, and may name what the view knows is gone.
   */
  public static Evolved follow(Catalog before, Catalog after) {
    return follow(before, after, List.of());
  }

  /**
   * Follows a schema's rename, for which the texts of some views have been written anew already.
   */
  public static Evolved followAbove(Catalog before, Catalog after, List<View> rewritten) {
    ViewEvolution evolution =
        new ViewEvolution(before, after.withRelations(rewritten), List.of(), Set.of());
    rewritten.forEach(view -> evolution.visited.add(view.id()));
    return evolution.run();
  }

  /** A view that a statement has just bound, with its binding. */
  public static View bound(Catalog catalog, View view) {
    return view.withBinding(
        Survey.of(catalog, view, List.of(), name -> catalog.resolve(name.schema(), name.name())));
  }

  /**
   * Puts a view in the place of the one with its id. Indexes and readers stay with column names.
   */
  public static Evolved replace(Catalog catalog, View old, View view) {
    View numbered =
        view.withQuery(
                view.sql(), ViewColumns.replacing(old, view.columns()), view.uses(), view.binding())
            .withState(old.revision() + 1, null);
    Catalog after = catalog.withViews(List.of(numbered));
    // Its columns may be all that shows the views above it that an enum's label was renamed.
    List<TableChange> changes = List.of(TableChange.unarchived(old, numbered, ""));
    return new ViewEvolution(catalog, after, changes, Set.of(view.id())).run();
  }

  private Evolved run() {
    Catalog after = scene.after();
    after.views().forEach(this::visit);
    return new Evolved(
        changed.isEmpty() ? after : after.withViews(changed),
        List.copyOf(effects),
        List.copyOf(choices));
  }

  private void visit(View given) {
    if (!visited.add(given.id())) {
      return;
    }
    for (Input input : given.inputs()) {
      // A view that has only now taken the name of a missing one is not yet among its uses.
      if (input.absence() != null && scene.today(input.names().current()) instanceof View below) {
        scene.after().upstream(List.of(below)).stream()
            .filter(View.class::isInstance)
            .forEach(it -> visit((View) it));
      }
    }
    View old = scene.before().relation(given.id()) instanceof View view ? view : null;
    Followed followed = follower.follow(old, given);
    if (followed == null) {
      return;
    }
    if (old != null && given.revision() == old.revision() && isSpared(old, followed.view())) {
      followed = followed.with(followed.view().withState(old.revision(), null));
    }
    choices.addAll(followed.choices());
    if (!followed.view().equals(given)) {
      changed.add(followed.view());
    }
    scene.put(followed.view(), followed.causes(), followed.outcome().dropped());
    ViewEffect effect = old == null ? null : Effects.of(old, followed);
    if (effect != null) {
      effects.add(effect);
    }
  }

  private boolean isSpared(View old, View view) {
    if (!Pruning.concerns(scene.before(), old, view)) {
      return false;
    }
    Catalog after = scene.after().withViews(changed).withViews(List.of(view));
    return Pruning.hidesTheChange(scene.before(), old, after, view);
  }
}
