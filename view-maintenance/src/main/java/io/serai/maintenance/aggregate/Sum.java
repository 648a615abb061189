package io.serai.maintenance.aggregate;

import io.serai.maintenance.state.Records;

/** An accumulator whose whole state is a {@link Tally}, so that two groups can be added up. */
interface Sum extends Accumulator {
  Tally tally();

  /** Adds a stored row that has the input's columns, and whose first argument is not NULL. */
  void addStored(int group, Records rows, int row, long weight);
}
