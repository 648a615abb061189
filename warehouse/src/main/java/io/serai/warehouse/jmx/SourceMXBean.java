package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.BYTES;
import static io.serai.warehouse.Figure.Unit.MILLISECONDS;
import static io.serai.warehouse.Figure.Unit.PER_SECOND;
import static io.serai.warehouse.Figure.Unit.TEXT;
import static io.serai.warehouse.Figure.Unit.WORD;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=Source}. */
@About("A source. Counts start when the warehouse opens.")
public interface SourceMXBean {
  @Published(key = "type", unit = WORD, about = "The type in CREATE SOURCE")
  String getType();

  @Published(key = "state", unit = WORD, about = "The state in SHOW SOURCES")
  String getState();

  @Published(key = "error", unit = TEXT, about = "Why it is down")
  @Nullable String getError();

  @Published(
      key = "lag_ms",
      unit = MILLISECONDS,
      about = "Time from a commit at the source until it is visible, or since it went down")
  long getLagMillis();

  @Published(key = "queue_depth", about = "Its transactions that are not visible yet")
  int getQueueDepth();

  @Published(
      key = "retained_wal_bytes",
      unit = BYTES,
      about = "The log that the source keeps for Serai")
  long getRetainedWalBytes();

  @Published(
      key = "transactions",
      counter = true,
      about = "Its transactions that changed a mirrored table")
  long getTransactionCount();

  @Published(
      key = "transactions_per_second",
      unit = PER_SECOND,
      about = "The rate of its transactions")
  double getTransactionsPerSecond();

  @Published(
      key = "changes",
      counter = true,
      about = "The rows that its transactions carried, loads included")
  long getChangeCount();

  @Published(key = "changes_per_second", unit = PER_SECOND, about = "The rate of its changed rows")
  double getChangesPerSecond();

  @Published(key = "rejected_rows", about = "Its rows that wait for a correction")
  long getRejectedRows();

  @About("As ALTER SOURCE … PAUSE")
  void pause();

  @About("As ALTER SOURCE … RESUME")
  void resume();
}
