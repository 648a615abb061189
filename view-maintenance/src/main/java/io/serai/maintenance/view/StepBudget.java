package io.serai.maintenance.view;

import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.Limit;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/** How long one operator may hold up a commit group before its views must leave the group. */
public record StepBudget(Duration fixed, Duration perChangedRow) {
  public static final StepBudget DEFAULT =
      new StepBudget(Duration.ofSeconds(1), Duration.ofNanos(10_000));

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** How long a view's steps may take for it to be let into the group. */
  Duration tolerable() {
    return fixed.dividedBy(2);
  }

  /** For a step that starts now, on this thread. */
  public Limit limit() {
    long cpuAtStart = THREADS.getCurrentThreadCpuTime();
    return new Limit() {
      @Override
      public void check(long nanos, long inputRows) {
        long allowed = fixed.toNanos() + inputRows * perChangedRow.toNanos();
        // A pause of the whole process is no view's fault.
        if (nanos > allowed && THREADS.getCurrentThreadCpuTime() - cpuAtStart > allowed) {
          throw new FellBehind("it was too slow for the commit group");
        }
      }

      @Override
      public boolean isBudget() {
        return true;
      }
    };
  }
}
