package io.serai.warehouse.jmx;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=View}: a materialized view. */
public interface ViewMXBean {
  /** As in {@code SHOW VIEWS}. */
  String getState();

  /** What a read of it fails with, if anything. */
  @Nullable String getError();

  /** How long it has been behind the timeline; 0 while it is current. */
  long getLagMillis();

  /** The last timestamp at which its rows were right, in microseconds since 1970. */
  long getFrontierMicros();

  long getRowCount();

  /** The memory of its operators, counting in full what it shares with other views. */
  long getStateBytes();

  long getChangeCount();

  double getChangesPerSecond();

  /** What it stores of sources that are not copied, counting in full what it shares. */
  long getKeptBytes();

  /** How many queries it has sent to such sources, fills included. */
  long getSourceQueryCount();

  /** How often a change at such a source has made it read that again. */
  long getRefillCount();

  /** Stops maintaining it, until it is resumed or the warehouse restarts. Reads of it fail. */
  void pause();

  /** Lets it catch up after a pause or a failure. */
  void resume();
}
