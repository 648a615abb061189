package io.serai.sql.planner.cost;

/** A node that knows its size. Any other is taken to be like its first input. */
public interface Estimable {
  /** Asks for the estimate of every input, so that all statistics are gathered. */
  Estimate estimate(Estimator estimator);
}
