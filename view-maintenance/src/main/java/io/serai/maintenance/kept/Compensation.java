package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/**
 * Turns a source's answer into the one that it would have given at a timestamp:
 *
 * <p>answer(t) = answer − Σ changes after t that it includes + Σ changes up to t that it lacks
 *
 * <p>The sum is known before the answer comes, so rows stream through, and none is sent and then
 * taken back. The query's conditions need not be applied to the sum: a row that they reject is not
 * there to be subtracted, and one that is added did exist, as a reader of hints must expect.
 */
final class Compensation implements BatchSink {
  private static final int WEIGHT = 0;

  private final KeyTable sum;
  private final BatchSink sink;
  private final Batch kept;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  Compensation(List<Type> types, StateStore state, BatchSink sink) {
    this.sum = state.keyTable(types, 1);
    this.kept = Batch.of(types);
    this.sink = sink;
  }

  void add(Batch change, int sign) {
    ids = IntArrays.grow(ids, change.size(), 0);
    sum.findOrAdd(change.columns(), change.size(), ids);
    for (int row = 0; row < change.size(); row++) {
      sum.records().addToSlot(ids[row], WEIGHT, sign * change.weight(row));
    }
  }

  /** Takes a part of the answer. */
  @Override
  public void accept(Batch answer) {
    ids = IntArrays.grow(ids, answer.size(), 0);
    sum.find(answer.columns(), answer.size(), ids);
    int count = 0;
    for (int row = 0; row < answer.size(); row++) {
      if (ids[row] != Records.NONE && sum.records().slot(ids[row], WEIGHT) < 0) {
        sum.records().addToSlot(ids[row], WEIGHT, 1);
      } else {
        ids[count++] = row;
      }
    }
    kept.gather(answer, ids, count);
    sink.accept(kept);
  }

  @Override
  public boolean isSatisfied() {
    return sink.isSatisfied();
  }

  /** Sends the rows that the answer lacked. */
  void finish() {
    Records rows = sum.records();
    Batch lacking = Batch.of(kept.types());
    for (int id = 1; id <= sum.size() && !sink.isSatisfied(); id++) {
      if (rows.slot(id, WEIGHT) > 0) {
        for (int column = 0; column < lacking.width(); column++) {
          rows.appendTo(id, column, lacking.column(column));
        }
        lacking.endRow(rows.slot(id, WEIGHT));
      }
      if (lacking.isFull() || id == sum.size()) {
        sink.accept(lacking);
        lacking.clear();
      }
    }
  }
}
