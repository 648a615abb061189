package io.serai.warehouse.usage;

import java.time.Instant;
import java.util.Set;

/**
 * The successful runs of all the statements that differ only in their constants.
 *
 * @param example the latest of them, as {@code query_statistics} shows it
 * @param uses the relations that it reads, and the columns that it does more with than select
 */
public record QueryPattern(
    long id,
    String pattern,
    String example,
    String searchPath,
    String timeZone,
    long calls,
    double millis,
    Instant lastRun,
    Set<Use> uses) {

  QueryPattern withoutConstants() {
    return new QueryPattern(
        id, pattern, pattern, searchPath, timeZone, calls, millis, lastRun, uses);
  }

  QueryPattern plus(QueryPattern later) {
    return new QueryPattern(
        id,
        pattern,
        later.example,
        searchPath,
        timeZone,
        calls + later.calls,
        millis + later.millis,
        later.lastRun,
        later.uses);
  }
}
