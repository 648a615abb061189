package io.serai.warehouse;

/**
 * One thing that is measured of a source, a route, a view, a sink, a member or the timeline.
 *
 * @param attribute its name in JMX
 * @param key its name in {@code /api/status}, from which that for Prometheus is made
 * @param isCounter whether it only grows, from the time that the warehouse opens
 */
public record Figure(
    String attribute, String key, Unit unit, boolean isCounter, String description) {
  /** What a figure's value is. A number is negative while it is not known. */
  public enum Unit {
    /** One of a few words. */
    WORD,
    /** Any text, or null. */
    TEXT,
    COUNT,
    /** From 0 to 1. */
    FRACTION,
    PER_SECOND,
    BYTES,
    MILLISECONDS,
    MICROSECONDS,
    NANOSECONDS
  }
}
