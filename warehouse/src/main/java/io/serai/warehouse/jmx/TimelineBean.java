package io.serai.warehouse.jmx;

import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Reading;

record TimelineBean(Maintainer maintainer) implements TimelineMXBean {
  @Override
  public String getState() {
    return maintainer.isPaused() ? "paused" : "running";
  }

  @Override
  public long getLagMillis() {
    return maintainer.timelineMetrics().oldestWaitMillis();
  }

  @Override
  public int getQueueDepth() {
    return maintainer.timelineMetrics().queueDepth();
  }

  @Override
  public long getQueuedBytes() {
    return maintainer.timelineMetrics().queuedBytes();
  }

  @Override
  public long getTimestampMicros() {
    try (Reading reading = maintainer.read()) {
      return reading.timestamp();
    }
  }

  @Override
  public long getTransactionCount() {
    return maintainer.timelineMetrics().transactions();
  }

  @Override
  public double getTransactionsPerSecond() {
    return maintainer.timelineMetrics().transactionsPerSecond();
  }

  @Override
  public long getCommitGroupCount() {
    return maintainer.timelineMetrics().commitGroups();
  }

  @Override
  public long getMaintenanceNanos() {
    return maintainer.timelineMetrics().maintenanceNanos();
  }

  @Override
  public void pause() {
    maintainer.pause();
  }

  @Override
  public void resume() {
    maintainer.resume();
  }
}
