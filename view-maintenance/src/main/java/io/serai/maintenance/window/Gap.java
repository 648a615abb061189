package io.serai.maintenance.window;

/**
 * A run of rows that a step has not touched, as one function sees it. All positions are those after
 * the step.
 */
final class Gap {
  static final long NO_CHANGE = -1;

  /** The first row. */
  long from;

  /** The position after the last row. */
  long to;

  /** By how much the step has raised the rows' positions. */
  long shift;

  /** How many rows the partition has gained. */
  long growth;

  /** Where the nearest change that the function can see, before the gap, ends. */
  long changeBefore;

  /** Where the nearest such change after the gap starts. */
  long changeAfter;

  boolean followsChange() {
    return changeBefore != NO_CHANGE;
  }

  boolean precedesChange() {
    return changeAfter != NO_CHANGE;
  }
}
