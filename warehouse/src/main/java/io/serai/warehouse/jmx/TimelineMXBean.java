package io.serai.warehouse.jmx;

/** {@code serai:type=Timeline}: the queue through which every change passes. */
public interface TimelineMXBean {
  /** {@code running} or {@code paused}. */
  String getState();

  /** How long the first transaction in the queue has waited. */
  long getLagMillis();

  int getQueueDepth();

  long getQueuedBytes();

  /** The latest visible timestamp, in microseconds since 1970. */
  long getTimestampMicros();

  long getTransactionCount();

  double getTransactionsPerSecond();

  long getCommitGroupCount();

  /** The time that commits have spent on views, as opposed to tables and the log. */
  long getMaintenanceNanos();

  /** Commits nothing until it is resumed or the warehouse closes. Reads go on; writers wait. */
  void pause();

  void resume();
}
