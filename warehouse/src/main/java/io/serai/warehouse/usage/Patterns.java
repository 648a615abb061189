package io.serai.warehouse.usage;

import static io.serai.warehouse.usage.UsageTables.QUERY_PATTERN;

import io.serai.core.table.Edit;
import io.serai.storage.Contents;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The totals for each pattern, which hold a busy warehouse's workload far longer than its rows. */
final class Patterns {
  private static final int LIMIT = 2000;

  private final Map<Long, QueryPattern> totals = new ConcurrentHashMap<>();
  private final Map<Long, QueryPattern> changed = new HashMap<>();
  private final Trim trim = new Trim(QUERY_PATTERN, "last_run");

  Patterns(Contents stored) {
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
                        row.time("last_run"))));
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
    trim.apply(stored, cutoff, Math.min(rows, LIMIT), edits).forEach(totals::remove);
  }
}
