package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Adds up the weights of equal rows over a step, and then sends each row whose sum is not zero:
 * first the removals, then the additions.
 *
 * <p>State: the step's distinct rows, split by the whole row. Work: one lookup for each row.
 */
public final class Consolidation implements Operator {
  private static final int WEIGHT = 0;

  private final KeyTable rows;
  private final Batch out;
  private final BatchSink sink;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  public Consolidation(List<Type> types, StateStore state, BatchSink sink) {
    this.rows = state.keyTable(types, 1);
    this.out = Batch.of(types);
    this.sink = sink;
  }

  @Override
  public void accept(int input, Batch changes) {
    ids = IntArrays.grow(ids, changes.size(), 0);
    rows.findOrAdd(changes.columns(), changes.size(), ids);
    for (int row = 0; row < changes.size(); row++) {
      rows.records().addToSlot(ids[row], WEIGHT, changes.weight(row));
    }
  }

  @Override
  public void finish() {
    send(-1);
    send(1);
    rows.clear();
  }

  /** Takes those rows that equal one which it has, and names their positions. */
  void acceptKnown(Batch changes, IntConsumer taken) {
    ids = IntArrays.grow(ids, changes.size(), 0);
    rows.find(changes.columns(), changes.size(), ids);
    for (int row = 0; row < changes.size(); row++) {
      if (ids[row] != Records.NONE) {
        rows.records().addToSlot(ids[row], WEIGHT, changes.weight(row));
        taken.accept(row);
      }
    }
  }

  /** How many distinct rows the step has had. */
  public int size() {
    return rows.size();
  }

  private void send(int sign) {
    Records records = rows.records();
    int limit = Math.min(rows.size(), records.batchRows());
    ids = IntArrays.grow(ids, limit, 0);
    int id = 1;
    while (id <= rows.size() && !sink.isSatisfied()) {
      int count = 0;
      for (; id <= rows.size() && count < limit; id++) {
        if (Long.signum(records.slot(id, WEIGHT)) == sign) {
          ids[count++] = id;
        }
      }
      if (count > 0) {
        long[] weights = records.read(ids, count, out);
        for (int i = 0; i < count; i++) {
          weights[i] = records.slot(ids[i], WEIGHT);
        }
        sink.accept(out);
      }
    }
  }
}
