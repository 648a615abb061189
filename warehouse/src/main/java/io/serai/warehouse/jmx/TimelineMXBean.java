package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.BYTES;
import static io.serai.warehouse.Figure.Unit.MICROSECONDS;
import static io.serai.warehouse.Figure.Unit.MILLISECONDS;
import static io.serai.warehouse.Figure.Unit.NANOSECONDS;
import static io.serai.warehouse.Figure.Unit.PER_SECOND;
import static io.serai.warehouse.Figure.Unit.TEXT;
import static io.serai.warehouse.Figure.Unit.WORD;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=Timeline}. */
@About("The queue through which every change passes, and the warehouse as a whole.")
public interface TimelineMXBean {
  @Published(key = "state", unit = WORD, about = "Whether it is running, paused or stopped")
  String getState();

  @Published(key = "error", unit = TEXT, about = "Why it has stopped")
  @Nullable String getError();

  @Published(
      key = "lag_ms",
      unit = MILLISECONDS,
      about = "How long the first transaction in the queue has waited")
  long getLagMillis();

  @Published(key = "queue_depth", about = "The transactions that wait")
  int getQueueDepth();

  @Published(key = "queued_bytes", unit = BYTES, about = "The size of the transactions that wait")
  long getQueuedBytes();

  @Published(
      key = "timestamp_micros",
      unit = MICROSECONDS,
      about = "The latest visible timestamp, since 1970")
  long getTimestampMicros();

  @Published(key = "transactions", counter = true, about = "All transactions, local ones included")
  long getTransactionCount();

  @Published(
      key = "transactions_per_second",
      unit = PER_SECOND,
      about = "The rate of all transactions")
  double getTransactionsPerSecond();

  @Published(
      key = "commit_groups",
      counter = true,
      about = "Commits, each of one or more transactions")
  long getCommitGroupCount();

  @Published(
      key = "maintenance_nanos",
      unit = NANOSECONDS,
      counter = true,
      about = "The time that commits have spent on views")
  long getMaintenanceNanos();

  @Published(key = "checkpoints", counter = true, about = "The checkpoints that have been written")
  long getCheckpointCount();

  @Published(
      key = "compactions",
      counter = true,
      about = "The chunks of stored tables that compaction has written")
  long getCompactionCount();

  @Published(key = "rejected_rows", about = "The rows of all tables that wait for a correction")
  long getRejectedRows();

  @About("Commits nothing until it is resumed or Serai restarts. Writers wait.")
  void pause();

  @About("Commits again")
  void resume();

  @About("As CHECKPOINT, after which a restart has no log to replay")
  void checkpoint();

  @About(
      value = "As CREATE MATERIALIZED VIEW name AS query",
      parameters = {"name", "query"})
  void registerView(String name, String query);
}
