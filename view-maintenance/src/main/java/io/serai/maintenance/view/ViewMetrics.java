package io.serai.maintenance.view;

/**
 * One view at one moment. Counts start when the warehouse opens.
 *
 * @param lagMillis how long it has not been current; 0 while it is
 * @param stateBytes what its operators hold, on the heap and on disk, counting in full what it
 *     shares with other views
 * @param changes the rows that it has gained or lost
 * @param changesPerSecond a moving average over about a minute
 */
public record ViewMetrics(
    ViewStatus status,
    long lagMillis,
    long rows,
    long stateBytes,
    long changes,
    double changesPerSecond) {}
