package io.serai.maintenance.dataflow;

/** Stops an operator in the middle of a step, by throwing. It is asked about once a batch. */
@FunctionalInterface
public interface Limit {
  Limit NONE = (nanos, inputRows) -> {};

  /**
   * Returns if the operator may go on.
   *
   * @param nanos what this operator alone has spent on the step
   * @param inputRows how many rows the step's feed has given so far
   */
  void check(long nanos, long inputRows);

  /** Whether it holds operators to a commit group's budget, as other members then must too. */
  default boolean isBudget() {
    return false;
  }
}
