package io.serai.warehouse.schema;

import com.google.common.collect.Lists;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes relations from a catalog, with the views that use them if CASCADE allows it. */
public final class Drops {
  private Drops() {}

  /**
   * The catalog without the relations.
   *
   * @param what what is being dropped, such as {@code table public.sale}, for the refusal
   */
  public static Catalog without(
      Catalog catalog, String what, Collection<? extends Relation> relations, boolean cascade) {
    if (!cascade) {
      catalog.requireUnused(what, relations);
    }
    List<Relation> doomed = new ArrayList<>(relations);
    doomed.addAll(catalog.dependents(relations));
    Set<Long> ids = doomed.stream().map(Relation::id).collect(Collectors.toSet());
    Catalog result = catalog;
    for (Relation relation : Lists.reverse(catalog.upstream(doomed))) {
      if (ids.contains(relation.id())) {
        result = result.withoutRelation(relation);
      }
    }
    return result;
  }

  /** Tells the user what else a CASCADE has dropped. */
  public static void announce(List<? extends Relation> dropped, Execution execution) {
    List<String> lines =
        dropped.stream()
            .map(r -> "drop cascades to " + r.kind() + " " + r.qualifiedName())
            .toList();
    if (lines.size() == 1) {
      execution.notice(lines.get(0));
    } else if (lines.size() > 1) {
      String message = "drop cascades to " + lines.size() + " other objects";
      execution.notice(
          SqlState.SUCCESSFUL_COMPLETION.error(message).detail(String.join("\n", lines)).problem());
    }
  }
}
