package io.serai.warehouse.usage;

import static io.serai.warehouse.usage.UsageTables.QUERY_PATTERN;
import static io.serai.warehouse.usage.UsageTables.QUERY_PATTERN_USE;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.serai.core.table.Edit;
import io.serai.storage.Contents;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The totals for each pattern, which hold a busy warehouse's workload far longer than its rows. */
final class Patterns {
  private static final int LIMIT = 2000;

  private final Map<Long, QueryPattern> totals = new ConcurrentHashMap<>();
  private final Map<Long, QueryPattern> changed = new HashMap<>();
  private final Trim trim = new Trim(QUERY_PATTERN, "last_run");

  /** By pattern, as {@code query_pattern_use} has them. */
  private final SetMultimap<Long, Use> storedUses = HashMultimap.create();

  record PatternUse(long pattern, Use use) {}

  Patterns(Contents stored) {
    StoredRows.of(QUERY_PATTERN_USE, stored)
        .forEach(
            row ->
                storedUses.put(
                    row.whole("pattern_id"),
                    new Use(
                        row.whole("table_id"),
                        (int) row.whole("column_number"),
                        row.text("role"))));
    StoredRows.of(QUERY_PATTERN, stored)
        .forEach(
            row ->
                totals.put(
                    row.whole("id"),
                    new QueryPattern(
                        row.whole("id"),
                        row.text("pattern"),
                        row.text("example"),
                        row.text("search_path"),
                        row.text("time_zone"),
                        row.whole("calls"),
                        row.number("elapsed_ms").doubleValue(),
                        row.time("last_run"),
                        Set.copyOf(storedUses.get(row.whole("id"))))));
  }

  /** Any thread may read it. */
  Collection<QueryPattern> all() {
    return totals.values();
  }

  void add(QueryPattern runs) {
    changed.put(runs.id(), totals.merge(runs.id(), runs, QueryPattern::plus));
  }

  void writeTo(List<Edit> edits) {
    if (!changed.isEmpty()) {
      changed.values().forEach(it -> trim.noteRowOf(it.lastRun()));
      edits.add(QUERY_PATTERN.put(changed.values()));
      writeUses(Maps.transformValues(changed, QueryPattern::uses), edits);
      changed.clear();
    }
  }

  void forgetConstants(List<Edit> edits) {
    totals.replaceAll((id, pattern) -> pattern.withoutConstants());
    edits.add(new Edit.Truncate(QUERY_PATTERN.table().id()));
    changed.putAll(totals);
    writeTo(edits);
  }

  void trim(Contents stored, Instant cutoff, long rows, List<Edit> edits) {
    List<Long> gone = trim.apply(stored, cutoff, Math.min(rows, LIMIT), edits);
    gone.forEach(totals::remove);
    writeUses(Maps.toMap(gone, id -> Set.of()), edits);
  }

  private void writeUses(Map<Long, Set<Use>> byPattern, List<Edit> edits) {
    List<PatternUse> removed = new ArrayList<>();
    List<PatternUse> added = new ArrayList<>();
    byPattern.forEach(
        (id, uses) -> {
          Set<Use> before = storedUses.replaceValues(id, uses);
          Sets.difference(before, uses).forEach(it -> removed.add(new PatternUse(id, it)));
          Sets.difference(uses, before).forEach(it -> added.add(new PatternUse(id, it)));
        });
    if (!removed.isEmpty()) {
      edits.add(QUERY_PATTERN_USE.delete(removed));
    }
    if (!added.isEmpty()) {
      edits.add(QUERY_PATTERN_USE.put(added));
    }
  }
}
