package io.serai.maintenance.dataflow;

/**
 * Charges the time of a step to the operators that spend it, and holds them to a {@link Limit}.
 *
 * <p>Reading the clock takes longer than most operators need for a row. So timing starts only once
 * a step has proved large, and one step in a few is timed whole, which finds an operator that is
 * always slow.
 */
final class Stopwatch {
  private static final int UNTIMED_CHECKS = 16;
  private static final int STEPS_PER_SAMPLE = 32;

  /** One operator's time in the step in which it last ran. */
  static final class Account {
    private long step;
    private long nanos;
  }

  private Limit limit = Limit.NONE;
  private Account running = new Account();
  private long since;
  private long step;
  private long inputRows;
  private int untimedChecks;

  void startStep(Limit stepLimit) {
    limit = stepLimit;
    inputRows = 0;
    untimedChecks = UNTIMED_CHECKS;
    if (step++ % STEPS_PER_SAMPLE == 0) {
      startTiming();
    }
  }

  void countInput(int rows) {
    inputRows += rows;
  }

  /** Returns the account that was running. */
  Account switchTo(Account next) {
    Account previous = running;
    if (untimedChecks == 0) {
      long now = System.nanoTime();
      previous.nanos = (previous.step == step ? previous.nanos : 0) + now - since;
      previous.step = step;
      since = now;
    }
    running = next;
    return previous;
  }

  void check() {
    if (untimedChecks == 1) {
      startTiming();
    }
    if (untimedChecks == 0) {
      limit.check(switchTo(running).nanos, inputRows);
    } else {
      untimedChecks--;
      limit.check(0, inputRows);
    }
  }

  private void startTiming() {
    untimedChecks = 0;
    since = System.nanoTime();
  }
}
