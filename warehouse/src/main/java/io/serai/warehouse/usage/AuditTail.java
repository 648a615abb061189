package io.serai.warehouse.usage;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.catalog.repository.Repository;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the rows of {@code load_audit} that the statistics lack, also after a kill. */
final class AuditTail {
  /** Holds {@link #reached}, and commits with the statistics. */
  static final String FACT = "usage.audited";

  /** An audit's row may commit so long after a later one. */
  private static final Duration LATENESS = Duration.ofHours(1);

  private final Map<Long, Instant> seen = new HashMap<>();
  private Instant floor;
  private Instant reached;
  private @Nullable TableVersion lastRead;

  AuditTail(Contents stored) {
    String fact = stored.fact(FACT);
    this.floor = fact == null ? Instant.EPOCH : Instant.parse(fact);
    this.reached = floor;
  }

  /** When the latest load that has been found finished. */
  Instant reached() {
    return reached;
  }

  List<Load> news(Contents contents, Catalog catalog) {
    StoredRows audits = StoredRows.of(Repository.LOAD_AUDIT, contents);
    List<Load> loads = new ArrayList<>();
    if (audits.table().equals(lastRead)) {
      return loads;
    }
    lastRead = audits.table();
    audits.forEachAfter(
        "finished_at",
        floor,
        row -> {
          if (seen.putIfAbsent(row.whole("id"), row.time("finished_at")) == null) {
            loads.add(load(row, catalog));
          }
        });
    loads.sort(Comparator.comparing(Load::finishedAt));
    if (!loads.isEmpty() && loads.get(loads.size() - 1).finishedAt().isAfter(reached)) {
      reached = loads.get(loads.size() - 1).finishedAt();
    }
    if (reached.minus(LATENESS).isAfter(floor)) {
      floor = reached.minus(LATENESS);
      seen.values().removeIf(time -> !time.isAfter(floor));
    }
    return loads;
  }

  private static Load load(StoredRows.Cells row, Catalog catalog) {
    long table = row.whole("table_id");
    Source source =
        catalog.relation(table) instanceof MirroredTable mirror
            ? requireNonNull(catalog.source(mirror.source()))
            : null;
    String origin = row.text("origin");
    return new Load(
        source == null ? null : source.id(),
        kind(source, origin),
        table,
        origin,
        row.time("started_at"),
        row.time("finished_at"),
        1,
        row.whole("rows_loaded"),
        row.whole("rows_rejected"),
        (String) row.get("problem"));
  }

  private static Load.Kind kind(@Nullable Source source, String origin) {
    if (source == null) {
      return Load.Kind.FILE;
    }
    return switch (source.type()) {
      case "files" -> Load.Kind.FILE;
      case "kafka", "camel" -> Load.Kind.STREAM;
      default -> origin.startsWith("refill for ") ? Load.Kind.REFILL : Load.Kind.FULL_LOAD;
    };
  }
}
