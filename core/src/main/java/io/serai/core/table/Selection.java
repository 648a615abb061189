package io.serai.core.table;

import io.serai.core.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reader wants of a table.
 *
 * @param bounds a hint: rows outside any of these may be left out, and may just as well be sent
 * @param seek a hint too, but whoever ignores it must send all rows even to a satisfied sink
 * @param pattern a hint for a source: a regular expression of PostgreSQL. A row may be left out if
 *     the printed form of no selected column matches it, with the escapes of JSON undone.
 * @param filters a hint for stored tables, whose scans go by these and not by the bounds: rows that
 *     fail any may be left out. Unless they are given, they say what the bounds do.
 */
public record Selection(
    List<Integer> columnIds,
    List<Bound> bounds,
    @Nullable Seek seek,
    @Nullable String pattern,
    List<Filter> filters,
    ScanWatcher watcher) {
  public Selection {
    columnIds = List.copyOf(columnIds);
    bounds = List.copyOf(bounds);
    filters = List.copyOf(filters);
  }

  public Selection(
      List<Integer> columnIds, List<Bound> bounds, @Nullable Seek seek, @Nullable String pattern) {
    this(columnIds, bounds, seek, pattern, filtersOf(bounds), ScanWatcher.NONE);
  }

  public Selection(List<Integer> columnIds, List<Bound> bounds, @Nullable Seek seek) {
    this(columnIds, bounds, seek, null);
  }

  public Selection(List<Integer> columnIds, List<Bound> bounds) {
    this(columnIds, bounds, null);
  }

  public static Selection of(List<Integer> columnIds) {
    return new Selection(columnIds, List.of());
  }

  public Selection withColumns(List<Integer> others) {
    return new Selection(others, bounds, seek, pattern, filters, watcher);
  }

  public Selection withFilters(List<Filter> others) {
    return new Selection(columnIds, bounds, seek, pattern, others, watcher);
  }

  public Selection watchedBy(ScanWatcher other) {
    return new Selection(columnIds, bounds, seek, pattern, filters, other);
  }

  private static List<Filter> filtersOf(List<Bound> bounds) {
    Filter[] filters = new Filter[bounds.size()];
    for (int i = 0; i < filters.length; i++) {
      filters[i] = bounds.get(i).toFilter();
    }
    return List.of(filters);
  }

  /** A range in the column's own order, open at an end that is null. NULL lies outside it. */
  public record Bound(int columnId, @Nullable Value low, @Nullable Value high, boolean exclusive) {
    /** One that includes its ends. */
    public Bound(int columnId, @Nullable Value low, @Nullable Value high) {
      this(columnId, low, high, false);
    }

    private Filter toFilter() {
      return new Filter.Ranges(
          columnId, List.of(new Filter.Range(low, !exclusive, high, !exclusive)), false);
    }
  }
}
