package io.serai.warehouse.source;

import com.codahale.metrics.Meter;
import io.serai.catalog.Source;
import io.serai.core.source.SourceHealth;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Counts a source's transactions as they become visible, and knows how far behind it is. */
final class Progress {
  /** After this long with no change, the delay of the last one no longer counts as lag. */
  private static final Duration IDLE = Duration.ofSeconds(1);

  private final Meter transactions = new Meter();
  private final Meter rows = new Meter();

  /** When the source committed each transaction that waits, oldest first. */
  private final Deque<Instant> waiting = new ArrayDeque<>();

  private @Nullable Instant lastCommit;
  private @Nullable Instant completeUpTo;
  private Instant lastVisible = Instant.EPOCH;
  private long lastDelayMillis;

  /** Starts from the last change that an earlier run of the warehouse stored, if any. */
  Progress(@Nullable Instant lastCommit) {
    this.lastCommit = lastCommit;
    if (lastCommit != null) {
      caughtUpTo(lastCommit);
    }
  }

  synchronized void queued(Instant committedAt) {
    waiting.add(committedAt);
  }

  synchronized void refused(Instant committedAt) {
    waiting.remove(committedAt);
  }

  synchronized void visible(Instant committedAt, long rowCount) {
    waiting.remove(committedAt);
    transactions.mark();
    rows.mark(rowCount);
    lastVisible = Instant.now();
    lastDelayMillis = millisBetween(committedAt, lastVisible);
    lastCommit = committedAt;
    advance(committedAt, lastVisible);
  }

  synchronized void caughtUpTo(Instant moment) {
    advance(moment, Instant.now());
  }

  /** A moment by which all that the source had committed is known to be visible. */
  synchronized @Nullable Instant completeUpTo() {
    return completeUpTo;
  }

  synchronized SourceStatus status(Source source, SourceStatus.State state, SourceHealth health) {
    return new SourceStatus(
        source.name(),
        source.type(),
        state,
        health.since(),
        health.problem(),
        lastCommit,
        state.isDown() ? millisBetween(health.since(), Instant.now()) : lagMillis(),
        health.retainedBytes(),
        waiting.size(),
        transactions.getCount(),
        transactions.getOneMinuteRate(),
        rows.getCount(),
        rows.getOneMinuteRate());
  }

  private long lagMillis() {
    Instant now = Instant.now();
    Instant oldest = waiting.peek();
    if (oldest != null) {
      return millisBetween(oldest, now);
    }
    return lastVisible.plus(IDLE).isAfter(now) ? lastDelayMillis : 0;
  }

  /** A source whose clock is ahead must not make its tables count as fresh in the future. */
  private void advance(Instant moment, Instant now) {
    Instant reached = moment.isAfter(now) ? now : moment;
    if (completeUpTo == null || reached.isAfter(completeUpTo)) {
      completeUpTo = reached;
    }
  }

  private static long millisBetween(Instant start, Instant end) {
    return Math.max(0, end.toEpochMilli() - start.toEpochMilli());
  }
}
