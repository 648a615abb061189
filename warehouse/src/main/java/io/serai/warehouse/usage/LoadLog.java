package io.serai.warehouse.usage;

import static io.serai.warehouse.usage.UsageTables.ETL_STATISTICS;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.table.Edit;
import io.serai.storage.Contents;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Turns loads into rows. What flows has a row for each minute, which grows until that is over. */
final class LoadLog {
  private final Map<Load.Flow, LoadRow> growing = new HashMap<>();
  private final Trim trim = new Trim(ETL_STATISTICS, "started_at");
  private long lastId;

  LoadLog(Contents stored) {
    this.lastId = StoredRows.of(ETL_STATISTICS, stored).lastId();
  }

  void write(
      List<Load> loads, Catalog catalog, LongFunction<@Nullable String> names, List<Edit> edits) {
    Map<Long, LoadRow> rows = new LinkedHashMap<>();
    for (Load load : loads) {
      Relation table = load.table() == null ? null : catalog.relation(load.table());
      if (table instanceof View && UsageTables.includesAny(catalog.upstream(List.of(table)))) {
        continue;
      }
      LoadRow earlier = growing.get(load.flow());
      if (earlier != null && !minute(earlier.load()).equals(minute(load))) {
        earlier = null;
      }
      LoadRow row =
          new LoadRow(
              earlier == null ? ++lastId : earlier.id(),
              load.process() == null ? null : names.apply(load.process()),
              table == null ? null : table.qualifiedName(),
              earlier == null ? load : earlier.load().plus(load));
      if (load.kind().flows()) {
        growing.put(load.flow(), row);
      }
      trim.noteRowOf(load.startedAt());
      rows.put(row.id(), row);
    }
    if (!rows.isEmpty()) {
      edits.add(ETL_STATISTICS.put(rows.values()));
    }
    Instant over = Instant.now().minus(2, ChronoUnit.MINUTES);
    growing.values().removeIf(row -> row.load().finishedAt().isBefore(over));
  }

  void trim(Contents stored, Instant cutoff, long rows, List<Edit> edits) {
    List<Long> gone = trim.apply(stored, cutoff, rows, edits);
    growing.values().removeIf(row -> gone.contains(row.id()));
  }

  private static Instant minute(Load load) {
    return load.finishedAt().truncatedTo(ChronoUnit.MINUTES);
  }
}
