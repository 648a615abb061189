package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.BYTES;
import static io.serai.warehouse.Figure.Unit.MICROSECONDS;
import static io.serai.warehouse.Figure.Unit.MILLISECONDS;
import static io.serai.warehouse.Figure.Unit.PER_SECOND;
import static io.serai.warehouse.Figure.Unit.TEXT;
import static io.serai.warehouse.Figure.Unit.WORD;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=View}. */
@About("A materialized view. Counts start when the warehouse opens.")
public interface ViewMXBean {
  @Published(key = "state", unit = WORD, about = "The state in SHOW VIEWS")
  String getState();

  @Published(key = "error", unit = TEXT, about = "What a read of it fails with")
  @Nullable String getError();

  @Published(
      key = "lag_ms",
      unit = MILLISECONDS,
      about = "How long it has been behind the timeline")
  long getLagMillis();

  @Published(
      key = "frontier_micros",
      unit = MICROSECONDS,
      about = "The last timestamp at which its rows were right, since 1970")
  long getFrontierMicros();

  @Published(key = "rows", about = "Its rows")
  long getRowCount();

  @Published(
      key = "state_bytes",
      unit = BYTES,
      about = "What its operators hold on the heap and on disk, counting in full what it shares")
  long getStateBytes();

  @Published(key = "changes", counter = true, about = "The rows that it has gained or lost")
  long getChangeCount();

  @Published(key = "changes_per_second", unit = PER_SECOND, about = "The rate of its changed rows")
  double getChangesPerSecond();

  @Published(
      key = "kept_bytes",
      unit = BYTES,
      about = "What it stores of sources that are not copied, counting in full what it shares")
  long getKeptBytes();

  @Published(
      key = "source_queries",
      counter = true,
      about = "The queries that it has sent to sources that are not copied")
  long getSourceQueryCount();

  @Published(
      key = "refills",
      counter = true,
      about = "How often it has been filled again from such a source")
  long getRefillCount();

  @About("Stops maintaining it until it is resumed or Serai restarts. Reads of it fail.")
  void pause();

  @About("Lets it catch up after a pause or a failure")
  void resume();

  @About("Computes it anew, and returns how many rows differ")
  long verify();
}
