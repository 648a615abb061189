package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;

/**
 * One aggregate call's state for every group, rooted in slots of the group's record. Once all of a
 * group's rows have been taken away, it holds nothing else for that group.
 */
interface Accumulator {
  /** Adds each row, by its weight, to its group. */
  void add(Grouping groups, Batch rows);

  /** Appends a group's value as of the end of a step, or throws without appending. */
  void appendResult(int group, Column out);
}
