package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;

/** {@code string_agg}. A result takes time in proportion to its length. */
final class JoinedStrings implements Accumulator {
  private static final int MAX_BYTES = 1 << 28;

  private final SortedRows rows;
  private final int delimiter;
  private final boolean distinct;
  private final SortedRows.Visitor appender = this::append;
  private Heap heap = new Heap();
  private int start;
  private boolean isFirst;

  JoinedStrings(AggregateCall call, SortedRows rows) {
    this.rows = rows;
    this.delimiter = rows.columnOf(call.arguments().get(1));
    this.distinct = call.distinct();
  }

  @Override
  public void add(Grouping groups, Batch batch) {
    rows.add(groups, batch);
  }

  @Override
  public void appendResult(int group, Column out) {
    heap = out.heap();
    start = heap.size();
    isFirst = true;
    rows.forEach(group, distinct, appender);
    if (isFirst) {
      out.appendNull();
    } else {
      out.append(Words.finish(heap, start));
    }
  }

  /** A delimiter that is NULL has the word of an empty string. */
  private void append(Records stored, int row) {
    if (!isFirst) {
      Words.append(stored.word(row, delimiter), stored.heap(row), heap);
    }
    isFirst = false;
    Words.append(stored.word(row, 0), stored.heap(row), heap);
    if (heap.size() - start > MAX_BYTES) {
      heap.truncate(start);
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("the text of an aggregate is larger than 256 MB")
          .hint("Group by more columns, or filter the rows.");
    }
  }
}
