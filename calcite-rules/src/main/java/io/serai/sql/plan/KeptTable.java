package io.serai.sql.plan;

import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A durable bag that a view's plan scans in place of tables that are not copied: an auxiliary view,
 * or a part of the view's own state.
 *
 * @param id a hash of what it holds, which no name and no statistic enters. So views that need the
 *     same auxiliary view have the same table, and find it again after a restart.
 * @param keep {@code AUXILIARY} if the input is a filter and projection of one table, whose change
 *     alone says how it changes. {@code NOTHING} if it is any plan; the table is then one view's.
 * @param unkept the tables that the input scans and the warehouse does not hold
 * @param upkeep gives the table's change for a change of the input, which it scans whole as {@link
 *     #INPUT}. If it keeps totals, it also scans the table itself, whose rows it must be given in
 *     its first step and in no other.
 */
public record KeptTable(long id, Keep keep, Set<Long> unkept, PlanNode input, PlanNode upkeep) {
  public static final long INPUT = Long.MAX_VALUE - 1;

  private static final int HASH_BITS = 61;
  private static final long FIRST_ID = 1L << (HASH_BITS + 1);

  public static long idOf(long hash) {
    return FIRST_ID + (hash >>> (Long.SIZE - HASH_BITS));
  }

  public static boolean owns(long relation) {
    return relation >= FIRST_ID && relation < FIRST_ID + (1L << HASH_BITS);
  }

  /** Whether a table with the same id takes and holds the same types, which may have widened. */
  public boolean hasTypesOf(KeptTable other) {
    return layout().equals(other.layout()) && scannedTypes().equals(other.scannedTypes());
  }

  private Set<List<Type>> scannedTypes() {
    return PlanNodes.scans(input).stream().map(PlanNode.Scan::types).collect(Collectors.toSet());
  }

  public Layout layout() {
    return Layout.bag(upkeep.types());
  }
}
