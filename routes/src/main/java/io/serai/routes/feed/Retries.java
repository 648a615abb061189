package io.serai.routes.feed;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth.State;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the failures of a source's attempts, and spaces them out while nothing changes. */
public final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;
  private static final long LONGEST_FAILED_PAUSE_MILLIS = 60_000;

  private final Health health;
  private final Semaphore wakeUp = new Semaphore(0);

  /** How often the last failure has come again with no progress in between. */
  private int repeats;

  private String lastFailure = "";
  private Outlook outlook = Outlook.UNREACHABLE;

  public Retries(Health health) {
    this.health = health;
  }

  /** Starts an attempt, which serves all who have called {@link #hurry} so far. */
  public void begin() {
    wakeUp.drainPermits();
  }

  /** Cuts short the pause after a failure. Any thread may call it. */
  public void hurry() {
    wakeUp.release();
  }

  /** Takes a source's failure. Those who wait must hear of it even if the warehouse has stopped. */
  public void report(SeraiException failure, SourceContext source) {
    String position;
    try {
      position = source.position();
    } catch (SeraiException unreadable) {
      position = null;
    }
    report(failure, position);
  }

  /** Takes the failure of an attempt, and the position that the source has reached. */
  public void report(SeraiException failure, @Nullable String position) {
    outlook = Outlook.of(failure);
    String message = failure.problem().message();
    String occurrence = message + position;
    repeats = occurrence.equals(lastFailure) ? repeats + 1 : 0;
    if (repeats == 0) {
      LOG.warn("{}", message, failure.state() == SqlState.INTERNAL_ERROR ? failure : null);
    }
    lastFailure = occurrence;
    health.enter(
        switch (outlook) {
          case BUSY -> State.LOADING;
          case UNREACHABLE -> State.RECONNECTING;
          case NEEDS_A_PERSON -> State.FAILED;
        },
        failure.problem());
  }

  /** Waits until the next attempt is due. */
  public void pause(boolean someoneWaits) throws InterruptedException {
    long pause = FIRST_PAUSE_MILLIS << Math.min(repeats, 16);
    long longest =
        switch (outlook) {
          case BUSY -> LONGEST_PAUSE_MILLIS;
          case UNREACHABLE -> someoneWaits ? FIRST_PAUSE_MILLIS : LONGEST_PAUSE_MILLIS;
          case NEEDS_A_PERSON -> LONGEST_FAILED_PAUSE_MILLIS;
        };
    wakeUp.tryAcquire(Math.min(pause, longest), TimeUnit.MILLISECONDS);
  }
}
