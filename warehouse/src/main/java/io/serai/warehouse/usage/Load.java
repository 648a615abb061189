package io.serai.warehouse.usage;

import io.serai.core.error.SqlState;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one load of an ETL process did, or several that are counted together.
 *
 * @param process the id of a source, a sink, a view, a vault or a route; null for an upload
 * @param table what was loaded or sent, if it was one relation
 * @param problem why it failed as a whole. It must hold no secret.
 */
public record Load(
    @Nullable Long process,
    Kind kind,
    @Nullable Long table,
    @Nullable String origin,
    Instant startedAt,
    Instant finishedAt,
    long loads,
    long loaded,
    long rejected,
    @Nullable String problem) {

  /** The kinds of load. Those that flow have one row for each minute. */
  public enum Kind {
    FILE(false),
    FULL_LOAD(false),
    REFILL(false),
    FULL_DELIVERY(false),
    DELIVERY(true),
    STREAM(true),
    MAINTENANCE(true);

    private final boolean flows;

    Kind(boolean flows) {
      this.flows = flows;
    }

    boolean flows() {
      return flows;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** What the loads of one row share. */
  record Flow(@Nullable Long process, Kind kind, @Nullable Long table, @Nullable String problem) {}

  /** One that ends now, and has rejected nothing. */
  public static Load of(long process, Kind kind, @Nullable Long table, Instant start, long rows) {
    return new Load(process, kind, table, null, start, Instant.now(), 1, rows, 0, null);
  }

  /** The same rows, of which none arrived. An error's message could hold a secret. */
  public Load failed(SqlState state) {
    String why = "SQLSTATE " + state.code();
    return new Load(process, kind, table, origin, startedAt, finishedAt, loads, 0, loaded, why);
  }

  Flow flow() {
    return new Flow(process, kind, table, problem);
  }

  Load plus(Load other) {
    return new Load(
        process,
        kind,
        table,
        null,
        startedAt.isBefore(other.startedAt) ? startedAt : other.startedAt,
        finishedAt.isAfter(other.finishedAt) ? finishedAt : other.finishedAt,
        loads + other.loads,
        loaded + other.loaded,
        rejected + other.rejected,
        problem);
  }

  String outcome() {
    if (problem != null) {
      return "failed";
    }
    return rejected > 0 ? "partial" : "succeeded";
  }
}
