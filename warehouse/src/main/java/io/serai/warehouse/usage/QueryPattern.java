package io.serai.warehouse.usage;

import java.time.Instant;

/**
 * The successful runs of all the statements that differ only in their constants.
 *
 * @param example the latest of them, as {@code query_statistics} shows it
 */
public record QueryPattern(
    long id,
    String pattern,
    String example,
    String searchPath,
    String timeZone,
    long calls,
    double millis,
    Instant lastRun) {

  QueryPattern withoutConstants() {
    return new QueryPattern(id, pattern, pattern, searchPath, timeZone, calls, millis, lastRun);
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
        later.lastRun);
  }
}
