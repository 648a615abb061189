package io.serai.maintenance.dataflow;

/** Charges the time of a step to the operators that spend it, and holds them to a {@link Limit}. */
final class Stopwatch {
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

  void startStep(Limit stepLimit) {
    limit = stepLimit;
    since = System.nanoTime();
    step = since;
    inputRows = 0;
  }

  void countInput(int rows) {
    inputRows += rows;
  }

  /** Returns the account that was running. */
  Account switchTo(Account next) {
    Account previous = running;
    long now = System.nanoTime();
    previous.nanos = (previous.step == step ? previous.nanos : 0) + now - since;
    previous.step = step;
    since = now;
    running = next;
    return previous;
  }

  void check() {
    limit.check(switchTo(running).nanos, inputRows);
  }
}
