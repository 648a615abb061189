package io.serai.sql.plan;

import static java.util.Objects.requireNonNull;

import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
 * @param reduction for an auxiliary view that leaves out the rows that can never join
 */
public record KeptTable(
    long id,
    Keep keep,
    Set<Long> unkept,
    PlanNode input,
    PlanNode upkeep,
    @Nullable Reduction reduction) {
  public static final long INPUT = Long.MAX_VALUE - 1;

  private static final int HASH_BITS = 61;
  private static final long FIRST_ID = 1L << (HASH_BITS + 1);

  /**
   * A foreign key to the rows of another auxiliary view, in which it is unique.
   *
   * @param keyInInput its positions in the input's rows
   * @param key its column ids in this table
   * @param parentKey the column ids that it refers to, whose values are held alike
   */
  public record Reduction(
      KeptTable parent, List<Integer> keyInInput, List<Integer> key, List<Integer> parentKey) {}

  public KeptTable(long id, Keep keep, Set<Long> unkept, PlanNode input, PlanNode upkeep) {
    this(id, keep, unkept, input, upkeep, null);
  }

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

  /** By id, the layouts of all that is stored for it. */
  public Map<Long, Layout> stored() {
    return reduction == null
        ? Map.of(id, layout())
        : Map.of(id, layout(), leftOutId(), leftOutLayout());
  }

  /** Of the bag that holds the foreign key of each row which a reduction leaves out. */
  public long leftOutId() {
    return id - (1L << HASH_BITS);
  }

  public Layout leftOutLayout() {
    return Layout.bag(
        requireNonNull(reduction).keyInInput().stream().map(input.types()::get).toList());
  }

  public Layout layout() {
    return Layout.bag(upkeep.types());
  }
}
