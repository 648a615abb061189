package io.serai.maintenance.timeline;

/**
 * The timeline at one moment. Counts start when the warehouse opens.
 *
 * @param oldestWaitMillis how long the first transaction in the queue has waited; 0 if none does
 * @param maintenanceNanos the time that commits have spent on views
 * @param transactionsPerSecond a moving average over about a minute
 */
public record TimelineMetrics(
    int queueDepth,
    long queuedBytes,
    long oldestWaitMillis,
    long transactions,
    long commitGroups,
    long maintenanceNanos,
    double transactionsPerSecond) {}
