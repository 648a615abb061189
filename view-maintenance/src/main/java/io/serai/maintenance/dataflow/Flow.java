package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.sql.plan.PlanNode;
import java.util.Comparator;

/**
 * The plans of views as they run, wherever that is. The first step is given all rows, and each
 * later step what has changed since. It serves one thread at a time.
 */
public interface Flow extends AutoCloseable {
  /**
   * Adds a view's plan before the first step. At the end of each step the sink gets its net change,
   * though the copies of an added row may come in parts.
   */
  RunningPlan add(long view, PlanNode plan, BatchSink sink);

  /** Runs the plans so that each may read what the views before it have just been sent. */
  void step(Feed feed, Limit limit);

  /**
   * Takes over the plans of another flow of the same {@link Spread}, which has been given the same
   * input up to now. What both compute is kept once.
   *
   * @param order puts each view after those that it reads
   */
  void adopt(Flow other, Comparator<RunningPlan> order);

  /** Stops running a plan, and frees the state that no other needs. */
  void remove(RunningPlan plan);

  @Override
  void close();
}
