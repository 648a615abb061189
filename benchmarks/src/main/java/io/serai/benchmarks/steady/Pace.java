package io.serai.benchmarks.steady;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;

/** Turns at a fixed rate, for a time. One that is late does not put off the others. */
record Pace(long startNanos, Duration length, double perSecond) {
  /** Waits until a turn is due. False if the time is over by then. */
  boolean awaitTurn(long turn) {
    long due = (long) (turn * 1e9 / perSecond);
    Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(due).minus(elapsed()));
    return elapsed().compareTo(length) < 0;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  Pace at(double otherRate) {
    return new Pace(startNanos, length, otherRate);
  }
}
