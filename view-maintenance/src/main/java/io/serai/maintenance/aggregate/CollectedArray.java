package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;

/**
 * {@code array_agg}, which gives arrays one more dimension. A result takes time in proportion to
 * its length.
 */
final class CollectedArray implements Accumulator {
  private final SortedRows rows;
  private final boolean distinct;
  private final boolean isOfArrays;
  private final SortedRows.Visitor appender;
  private final CompositeBuilder elements;
  private final ArrayShape shape = new ArrayShape();

  /** The arrays in the result so far, and the row of the last. */
  private int arrays;

  private int last;

  CollectedArray(AggregateCall call, boolean isOfArrays, SortedRows rows) {
    this.rows = rows;
    this.distinct = call.distinct();
    this.isOfArrays = isOfArrays;
    this.appender = isOfArrays ? this::appendArray : this::appendElement;
    this.elements = new CompositeBuilder(call.type());
  }

  @Override
  public void add(Grouping groups, Batch batch) {
    rows.add(groups, batch);
  }

  @Override
  public void appendResult(int group, Column out) {
    elements.start();
    arrays = 0;
    rows.forEach(group, distinct, appender);
    if (elements.count() == 0) {
      out.appendNull();
    } else if (isOfArrays) {
      Records stored = rows.records();
      shape.clear().add(arrays, 1).addFrom(stored.word(last, 0), stored.heap(last), 0);
      out.append(elements.finish(shape, out.heap()));
    } else {
      out.append(elements.finish(out.heap()));
    }
  }

  private void appendElement(Records stored, int row) {
    if (stored.isNull(row, 0)) {
      elements.addNull();
    } else {
      elements.add(stored.word(row, 0), stored.heap(row));
    }
  }

  private void appendArray(Records stored, int row) {
    long array = stored.word(row, 0);
    Heap heap = stored.heap(row);
    if (stored.isNull(row, 0)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("cannot accumulate null arrays");
    }
    if (array == Composites.EMPTY) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("cannot accumulate empty arrays");
    }
    if (arrays++ > 0 && !haveOneShape(array, heap, stored.word(last, 0), stored.heap(last))) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error(
          "cannot accumulate arrays of different dimensionality");
    }
    last = row;
    elements.addMembers(array, heap, 0, Composites.count(array, heap));
  }

  private static boolean haveOneShape(long a, Heap heapA, long b, Heap heapB) {
    boolean same = Composites.rank(a, heapA) == Composites.rank(b, heapB);
    for (int i = 0; same && i < Composites.rank(a, heapA); i++) {
      same =
          Composites.length(a, heapA, i) == Composites.length(b, heapB, i)
              && Composites.lowerBound(a, heapA, i) == Composites.lowerBound(b, heapB, i);
    }
    return same;
  }
}
