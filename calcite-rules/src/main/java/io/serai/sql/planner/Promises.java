package io.serai.sql.planner;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a view's author has said will not change, and the foreign keys that make this useful. Tables
 * and columns are given by id.
 */
public record Promises(Map<Long, Set<Integer>> immutable, List<Reference> references) {
  public static final Promises NONE = new Promises(Map.of(), List.of());

  /** A validated foreign key. */
  public record Reference(long table, List<Integer> columns, long parent, List<Integer> key) {}

  public boolean isImmutable(long table, int column) {
    return immutable.getOrDefault(table, Set.of()).contains(column);
  }
}
