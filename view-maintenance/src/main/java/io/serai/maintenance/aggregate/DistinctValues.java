package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.StateStore;
import java.util.List;

/** An aggregate with DISTINCT: another accumulator is given each value as it comes and goes. */
final class DistinctValues implements Accumulator {
  private final Accumulator inner;
  private final GroupValues values;
  private final Grouping changedGroups = new Grouping();
  private final Batch changes;

  /** The inner accumulator reads the first column. */
  DistinctValues(Argument argument, Accumulator inner, StateStore state) {
    this.inner = inner;
    this.values = new GroupValues(argument, 0, state);
    this.changes = Batch.of(List.of(argument.type()));
  }

  @Override
  public void add(Grouping groups, Batch rows) {
    int[] numbers = changedGroups.start(rows.size());
    changes.clear();
    values.add(
        groups,
        rows,
        row -> true,
        (group, id, isPresent) -> {
          numbers[changes.size()] = changedGroups.add(group);
          values.records().appendTo(id, GroupValues.VALUE, changes.column(0));
          changes.endRow(isPresent ? 1 : -1);
        });
    changedGroups.weigh(changes);
    inner.add(changedGroups, changes);
  }

  @Override
  public void appendResult(int group, Column out) {
    inner.appendResult(group, out);
  }
}
