package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;
import java.util.Arrays;
import java.util.List;

/** Aggregate calls over one group of rows that come and go, such as a window's frame. */
public final class Aggregator {
  private final Records records;
  private final int group;
  private final Accumulator[] accumulators;
  private final Grouping grouping = new Grouping();

  /** In an insert-only context, no row may be taken away from {@code min} or {@code max}. */
  public Aggregator(List<AggregateCall> calls, List<Type> input, OperatorContext context) {
    int first = AggregateOperator.ROWS + 1;
    this.records = context.state().records(List.of(), first + Accumulators.slots(calls));
    this.group = records.add();
    this.accumulators =
        Accumulators.of(calls, Accumulators.unrelated(input), records, first, context);
  }

  /** Adds each row by its weight. */
  public void add(Batch rows) {
    if (rows.isEmpty()) {
      return;
    }
    Arrays.fill(grouping.start(rows.size()), 0, rows.size(), 0);
    grouping.add(group);
    grouping.weigh(rows);
    records.addToSlot(group, AggregateOperator.ROWS, grouping.weight(0));
    for (Accumulator accumulator : accumulators) {
      accumulator.add(grouping, rows);
    }
  }

  /** Appends a call's result, or throws without appending. No row's weight may be below zero. */
  public void appendResult(int call, Column out) {
    accumulators[call].appendResult(group, out);
  }
}
