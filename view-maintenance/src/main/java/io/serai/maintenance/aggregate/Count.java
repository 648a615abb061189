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
      Column values = argument.in(rows);
      for (int number = 0; number < groups.size(); number++) {
        records.addToSlot(groups.group(number), slot, groups.weight(number));
      }
      for (int row = 0; values.hasNulls() && row < rows.size(); row++) {
        if (values.isNull(row)) {
          records.addToSlot(groups.groupOfRow(row), slot, -rows.weight(row));
        }
      }
    }

    @Override
    public void appendResult(int group, Column out) {
      out.append(records.slot(group, slot));
    }
  }
}
