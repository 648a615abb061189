package io.serai.maintenance.window;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.aggregate.Aggregator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.OrderedRows;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An aggregate that lists its rows in order, such as {@code string_agg}. Rows are added to one
 * group and taken from it as the frame moves, which costs no more than the results are long.
 */
final class SlidingAggregate implements FrameFunction {
  private final int[] arguments;
  private final Cursor cursor;
  private final Aggregator group;

  /** The arguments, then the position. */
  private final Batch moved;

  private final Runs held = new Runs();

  SlidingAggregate(AggregateCall call, List<Type> input, Cursor cursor, OperatorContext context) {
    this.arguments = call.arguments().stream().mapToInt(Integer::intValue).toArray();
    this.cursor = cursor;
    List<Type> types = new ArrayList<>(call.arguments().stream().map(input::get).toList());
    types.add(Type.BIGINT);
    AggregateCall inOrder =
        new AggregateCall(
            call.function(),
            IntStream.range(0, types.size()).boxed().toList(),
            false,
            List.of(new SortKey(arguments.length, false, false)),
            call.type());
    this.group = new Aggregator(List.of(inOrder), types, context);
    this.moved = Batch.of(types);
  }

  @Override
  public void appendResult(Runs frame, Column out) {
    for (int run = 0; run < Runs.COUNT; run++) {
      addDifference(held, frame, run, -1);
      addDifference(frame, held, run, 1);
    }
    flush();
    held.set(frame);
    group.appendResult(0, out);
  }

  @Override
  public boolean settles() {
    return false;
  }

  @Override
  public void close() {
    for (int run = 0; run < Runs.COUNT; run++) {
      add(held.start(run), held.end(run), -1);
    }
    flush();
    held.clear();
  }

  /** Adds the positions that one frame has in a run, and the other has not. */
  private void addDifference(Runs has, Runs lacks, int run, int sign) {
    add(has.start(run), Math.min(has.end(run), lacks.start(run)), sign);
    add(Math.max(has.start(run), lacks.end(run)), has.end(run), sign);
  }

  /** Frames never split a node that stands for several copies. */
  private void add(long from, long to, int sign) {
    if (from >= to) {
      return;
    }
    OrderedRows rows = cursor.rows();
    int node = rows.select(cursor.partition(), from);
    for (long position = from; position < to; node = rows.next(node)) {
      for (int i = 0; i < arguments.length; i++) {
        rows.records().appendTo(node, arguments[i], moved.column(i));
      }
      moved.column(arguments.length).append(position);
      moved.endRow(sign * rows.weight(node));
      position += rows.weight(node);
      if (moved.isFull()) {
        flush();
      }
    }
  }

  private void flush() {
    group.add(moved);
    moved.clear();
  }
}
