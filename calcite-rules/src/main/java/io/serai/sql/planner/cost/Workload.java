package io.serai.sql.planner.cost;

/** How a plan will be used, which decides what it costs. */
public enum Workload {
  /** It runs once, on the data that the statistics describe. */
  QUERY(4),

  /** Every table keeps changing, until the statistics are long out of date. */
  VIEW(1e6);

  private final double distrust;

  Workload(double distrust) {
    this.distrust = distrust;
  }

  /** How many times its estimate a join is taken to be when no key bounds its size. */
  double distrust() {
    return distrust;
  }
}
