package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;

/** {@code count}, which is the sum of the weights. */
final class Count {
  private Count() {}

  /** {@code count(*)}, which every group keeps anyway. */
  record OfRows(Records records) implements Accumulator {
    @Override
    public void add(Grouping groups, Batch rows) {}

    @Override
    public void appendResult(int group, Column out) {
      out.append(records.slot(group, AggregateOperator.ROWS));
    }
  }

  /** {@code count(x)}. */
  record OfValues(Argument argument, Records records, int slot) implements Accumulator {
    @Override
    public void add(Grouping groups, Batch rows) {
      long[] counts = groups.weighValues(argument.in(rows), rows);
      for (int number = 0; number < groups.size(); number++) {
        records.addToSlot(groups.group(number), slot, counts[number]);
      }
    }

    @Override
    public void appendResult(int group, Column out) {
      out.append(records.slot(group, slot));
    }
  }
}
