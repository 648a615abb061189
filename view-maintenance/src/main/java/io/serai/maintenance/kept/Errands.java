package io.serai.maintenance.kept;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one owner's errands, one at a time, with a rest after each failure. It serves the commit
 * thread.
 */
final class Errands {
  private static final Logger LOG = LoggerFactory.getLogger(Errands.class);
  private static final long FIRST_REST = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long LONGEST_REST = TimeUnit.SECONDS.toNanos(1);

  /** A costly errand that keeps failing gets no more than this share of its source's time. */
  private static final int FAILING_SHARE = 10;

  /**
   * A snapshot that gave way, or met a rewrite, is no news to a reader unless it keeps doing so.
   */
  private static final int QUIET_CONFLICTS = 8;

  /**
   * An errand that has run this long is past what stopped the last, as far as a reader can tell.
   */
  private static final long HOPEFUL_AFTER = TimeUnit.SECONDS.toNanos(2);

  private final Surroundings around;
  private final Shelf shelf;
  private final LongAdder queries = new LongAdder();
  private @Nullable Errand running;
  private @Nullable Problem problem;
  private int failures;
  private long restsUntil = System.nanoTime();

  Errands(Surroundings around, Shelf shelf) {
    this.around = around;
    this.shelf = shelf;
  }

  boolean mayStart() {
    return running == null && around.isConnected() && System.nanoTime() - restsUntil >= 0;
  }

  /** Why the errands keep failing; null if they do not. */
  @Nullable Problem problem() {
    boolean isHopeful =
        running != null && (isLockedOut() ? running.hasAsked() : running.nanos() >= HOPEFUL_AFTER);
    return isHopeful ? null : problem;
  }

  /** Any thread may ask. */
  long queries() {
    return queries.sum();
  }

  /**
   * Starts work, which must end by calling {@link #succeeded} on the commit thread.
   *
   * @param onFailure is told, on the commit thread, whether a source was at fault
   */
  void start(Consumer<Errand> work, Consumer<Boolean> onFailure) {
    boolean isNewsToAsk = isLockedOut();
    Runnable onQuery =
        () -> {
          queries.increment();
          if (isNewsToAsk) {
            around.wakeAfter(0);
          }
        };
    Errand errand = new Errand(around, shelf, onQuery);
    running = errand;
    if (problem != null) {
      around.wakeAfter(HOPEFUL_AFTER);
    }
    around.threads().execute(() -> run(errand, work, onFailure));
  }

  void succeeded() {
    running = null;
    problem = null;
    failures = 0;
  }

  void cancel() {
    if (running != null) {
      running.cancel();
      running = null;
    }
  }

  /** Takes note of a failure, and lets the next errand wait. */
  void failed(Problem cause, long nanosSpent) {
    running = null;
    failures++;
    if (cause.state() != SqlState.SERIALIZATION_FAILURE || failures > QUIET_CONFLICTS) {
      if (!cause.equals(problem)) {
        LOG.warn("Views wait, and will try again: {}", cause.message());
      }
      problem = cause;
    }
    long rest = Math.min(LONGEST_REST, FIRST_REST << Math.min(failures - 1, Integer.SIZE));
    if (failures > 1 && cause.state().isLackOfRoom()) {
      rest += nanosSpent * FAILING_SHARE;
    }
    restsUntil = System.nanoTime() + rest;
    around.wakeAfter(rest);
  }

  /** A source tries long for a lock, so the time that an errand has run says nothing then. */
  private boolean isLockedOut() {
    return problem != null && problem.state() == SqlState.LOCK_NOT_AVAILABLE;
  }

  private void run(Errand errand, Consumer<Errand> work, Consumer<Boolean> onFailure) {
    try {
      try {
        work.accept(errand);
      } finally {
        errand.endInquiry();
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      LOG.debug("An errand has failed", failure);
      report(errand, SeraiException.from(failure).problem(), onFailure);
    }
  }

  private void report(Errand errand, Problem cause, Consumer<Boolean> onFailure) {
    try {
      errand.onCommitThread(
          () -> {
            if (errand.equals(running)) {
              failed(cause, errand.nanos());
              onFailure.accept(errand.hasSourceFailed());
            }
          });
    } catch (CancellationException | SeraiException ended) {
      LOG.trace("Nobody waits for the errand any more", ended);
    }
  }
}
