package io.serai.warehouse.query;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a statement's scans have read and skipped of each relation. Any thread may add to it. */
final class ScanCounts {
  private final Map<Long, Counts> byRelation = new LinkedHashMap<>();

  private record Counts(long chunks, long chunksSkipped, long rows, long skipped, long kept) {
    Counts plus(Counts more) {
      return new Counts(
          chunks + more.chunks,
          chunksSkipped + more.chunksSkipped,
          rows + more.rows,
          skipped + more.skipped,
          kept + more.kept);
    }
  }

  /** See {@link io.serai.core.table.ScanWatcher}. */
  synchronized void addChunk(long relation, int rows, int skipped, int kept) {
    byRelation.merge(
        relation, new Counts(1, skipped == rows ? 1 : 0, rows, skipped, kept), Counts::plus);
  }

  synchronized List<String> lines(Catalog catalog) {
    List<String> lines = new ArrayList<>();
    byRelation.forEach(
        (id, counts) -> {
          Relation relation = catalog.relation(id);
          lines.add(
              "Scanned %s: chunks read=%s skipped=%s, rows read=%s skipped=%s kept=%s"
                  .formatted(
                      relation == null ? id : relation.qualifiedName(),
                      counts.chunks - counts.chunksSkipped,
                      counts.chunksSkipped,
                      counts.rows - counts.skipped,
                      counts.skipped,
                      counts.kept));
        });
    return lines;
  }
}
