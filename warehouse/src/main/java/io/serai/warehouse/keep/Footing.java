package io.serai.warehouse.keep;

import com.google.common.collect.Lists;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.remote.Keep;
import io.serai.sql.planner.Promises;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * What a view's plan depends on besides the view's own revision. A view that asks a source moves in
 * rounds of its own, so those that read it unfold its query as if it were a plain view.
 *
 * @param unkept the mode of each table in the unfolded query that is not copied
 * @param unfolded the revision of each materialized view that is unfolded
 */
public record Footing(Map<Long, Keep> unkept, Map<Long, Long> unfolded, Promises promises) {

  public static Footing of(View view, Catalog catalog) {
    return Unkept.isAnyIn(catalog)
        ? of(view, catalog, catalog::keepOf)
        : new Footing(Map.of(), Map.of(), Promises.NONE);
  }

  /** As it would be if the relations had these modes. */
  public static Footing of(View view, Catalog catalog, LongFunction<Keep> modes) {
    List<Relation> inputs = catalog.upstream(List.of(view));
    Set<Long> asking = new HashSet<>();
    for (Relation input : inputs) {
      if (input instanceof View below
          ? !Collections.disjoint(below.uses(), asking)
          : modes.apply(input.id()) == Keep.NOTHING) {
        asking.add(input.id());
      }
    }
    Map<Long, Keep> unkept = new HashMap<>();
    Map<Long, Long> unfolded = new HashMap<>();
    Set<Long> reached = new HashSet<>(view.uses());
    for (Relation input : Lists.reverse(inputs)) {
      if (!reached.contains(input.id())) {
        continue;
      }
      if (input instanceof View below && (!below.materialized() || asking.contains(below.id()))) {
        reached.addAll(below.uses());
        if (below.materialized()) {
          unfolded.put(below.id(), below.revision());
        }
      } else if (modes.apply(input.id()) != Keep.COPY) {
        unkept.put(input.id(), modes.apply(input.id()));
      }
    }
    boolean mayBeReduced = unkept.containsValue(Keep.AUXILIARY);
    return new Footing(
        unkept, unfolded, mayBeReduced ? Immutable.promises(view, catalog) : Promises.NONE);
  }

  public Keep keepOf(long relation) {
    return unkept.getOrDefault(relation, Keep.COPY);
  }

  public boolean unfolds(View view) {
    return unfolded.containsKey(view.id());
  }
}
