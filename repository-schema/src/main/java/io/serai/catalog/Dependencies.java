package io.serai.catalog;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Walks the graph of views and what they use, and keeps it free of gaps and cycles. */
final class Dependencies {
  private Dependencies() {}

  static List<Relation> upstream(Catalog catalog, Collection<? extends Relation> roots) {
    List<Relation> order = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    roots.forEach(root -> visit(catalog, root, seen, order));
    return order;
  }

  static List<View> downstream(Catalog catalog, Collection<? extends Relation> roots) {
    Set<Long> reached = roots.stream().map(Relation::id).collect(Collectors.toSet());
    List<View> dependents = new ArrayList<>();
    for (View view : catalog.views()) {
      if (!Collections.disjoint(reached, view.uses()) && reached.add(view.id())) {
        dependents.add(view);
      }
    }
    Collections.reverse(dependents);
    return dependents;
  }

  /** Checks that all a view uses exists, and that replacing it has not made it use itself. */
  static void requireSound(Catalog catalog, Relation relation) {
    if (!(relation instanceof View view)) {
      return;
    }
    List<Relation> inputs = inputs(catalog, view);
    if (view.suspension() == null && inputs.size() < view.uses().size()) {
      throw SqlState.UNDEFINED_TABLE.error(
          "a relation that " + view.kind() + " \"" + view.name() + "\" uses has been dropped");
    }
    if (upstream(catalog, inputs).stream().anyMatch(r -> r.id() == view.id())) {
      throw SqlState.INVALID_OBJECT_DEFINITION.error(
          view.kind() + " \"" + view.name() + "\" would depend on itself");
    }
  }

  static void requireUnused(Catalog catalog, String what, Collection<? extends Relation> used) {
    List<View> dependents = downstream(catalog, used);
    if (!dependents.isEmpty()) {
      throw refusal(what, dependents);
    }
    List<Sink> readers = catalog.sinks().on(used);
    if (!readers.isEmpty()) {
      throw stillNeeded(what, readers.stream().map(Sink::toString).toList());
    }
  }

  static SeraiException refusal(String what, Collection<? extends Relation> dependents) {
    return stillNeeded(
        what, dependents.stream().map(it -> it.kind() + " " + it.qualifiedName()).toList());
  }

  static SeraiException stillNeeded(String what, Collection<String> dependents) {
    return SqlState.DEPENDENT_OBJECTS_STILL_EXIST
        .error("cannot drop " + what + " because other objects depend on it")
        .detail(
            dependents.stream()
                .map(it -> it + " depends on " + what)
                .collect(Collectors.joining("\n")))
        .hint("Use DROP ... CASCADE to drop the dependent objects too.");
  }

  private static void visit(Catalog catalog, Relation next, Set<Long> seen, List<Relation> order) {
    if (seen.add(next.id())) {
      if (next instanceof View view) {
        inputs(catalog, view).forEach(input -> visit(catalog, input, seen, order));
      }
      order.add(next);
    }
  }

  /** Without those that a source has dropped. */
  private static List<Relation> inputs(Catalog catalog, View view) {
    return view.uses().stream().map(catalog::relation).filter(Objects::nonNull).toList();
  }
}
