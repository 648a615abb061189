package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.Intervals;
import io.serai.maintenance.state.Records;

/** {@code sum} of intervals, whose months, days and microseconds add up separately. */
record IntervalSum(Argument argument, Tally tally) implements Sum {
  private static final int MONTHS = 0;
  private static final int DAYS = 1;
  private static final int MICROS = 2;

  @Override
  public void add(Grouping groups, Batch rows) {
    Column values = argument.in(rows);
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        add(groups.groupOfRow(row), values.word(row), values.heap(), rows.weight(row));
      }
    }
  }

  @Override
  public void addStored(int group, Records rows, int row, long weight) {
    add(group, rows.word(row, argument.position()), rows.heap(row), weight);
  }

  @Override
  public void appendResult(int group, Column out) {
    if (tally.isEmpty(group)) {
      out.appendNull();
      return;
    }
    long[] parts = new long[MICROS + 1];
    for (Tally.Total total : tally.totals(group)) {
      if (total.amount().bitLength() >= (total.unit() == MICROS ? Long.SIZE : Integer.SIZE)) {
        throw SqlState.DATETIME_FIELD_OVERFLOW.error("interval out of range");
      }
      parts[total.unit()] = total.amount().longValue();
    }
    out.append(Intervals.of((int) parts[MONTHS], (int) parts[DAYS], parts[MICROS], out.heap()));
  }

  private void add(int group, long word, Heap heap, long weight) {
    tally.add(group, MONTHS, Intervals.months(word, heap), weight);
    tally.add(group, DAYS, Intervals.days(word, heap), weight);
    tally.add(group, MICROS, Intervals.micros(word, heap), weight);
  }
}
