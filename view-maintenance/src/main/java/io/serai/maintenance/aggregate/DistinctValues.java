package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The distinct values of one expression, for all the calls that take them, with a filter or
 * without. A row is looked up once, and each call's accumulator is given a value as it comes and
 * goes.
 */
final class DistinctValues {
  private final List<Call> calls = new ArrayList<>();
  private final GroupValues values;
  private final Grouping changedGroups = new Grouping();
  private final Batch changes;
  private int[] idOfRow = IntArrays.EMPTY_ARRAY;
  private int[] present = IntArrays.EMPTY_ARRAY;
  private int[] chosen = IntArrays.EMPTY_ARRAY;

  /** Takes the number of calls that it will serve. */
  DistinctValues(Type type, int callCount, StateStore state) {
    this.values = new GroupValues(type, 0, callCount, state);
    this.changes = Batch.of(List.of(type));
  }

  /**
   * The accumulator of one more call.
   *
   * @param argument in each row, NULL or the same as every other call's that is not
   * @param inner reads the first column
   */
  Accumulator serve(Argument argument, Accumulator inner) {
    Call call = new Call(argument, inner, calls.size());
    calls.add(call);
    return call;
  }

  private void addForAll(Grouping groups, Batch rows) {
    idOfRow = IntArrays.grow(idOfRow, rows.size(), 0);
    present = IntArrays.grow(present, rows.size(), 0);
    chosen = IntArrays.grow(chosen, rows.size(), 0);
    Arrays.fill(idOfRow, 0, rows.size(), NONE);
    for (Call call : calls) {
      Column column = call.argument.in(rows);
      int count = 0;
      for (int row = 0; row < rows.size(); row++) {
        present[count] = row;
        count += 1 - (int) column.nullFlag(row);
      }
      lookUp(groups, column, rows, count);
      call.count(groups, column, rows, count);
    }
    values.removeEmptied();
  }

  /** Finds the records of those present rows that no earlier call has had. */
  private void lookUp(Grouping groups, Column column, Batch rows, int count) {
    int missing = 0;
    for (int i = 0; i < count; i++) {
      chosen[missing] = present[i];
      missing += idOfRow[present[i]] == NONE ? 1 : 0;
    }
    int[] ids = values.findOrAdd(values.pairsOf(groups, column, rows, chosen, missing));
    for (int i = 0; i < missing; i++) {
      idOfRow[chosen[i]] = ids[i];
    }
  }

  private final class Call implements Accumulator {
    private final Argument argument;
    private final Accumulator inner;
    private final int counter;

    Call(Argument argument, Accumulator inner, int counter) {
      this.argument = argument;
      this.inner = inner;
      this.counter = counter;
    }

    @Override
    public void add(Grouping groups, Batch rows) {
      if (counter == 0) {
        addForAll(groups, rows);
      }
    }

    @Override
    public void appendResult(int group, Column out) {
      inner.appendResult(group, out);
    }

    void count(Grouping groups, Column column, Batch rows, int count) {
      long[] weights = changes.resize(count);
      int changed = 0;
      for (int i = 0; i < count; i++) {
        int row = present[i];
        int change = values.add(idOfRow[row], counter, rows.weight(row));
        chosen[changed] = row;
        weights[changed] = change;
        changed += change & 1;
      }
      int[] numbers = changedGroups.start(changed);
      for (int i = 0; i < changed; i++) {
        numbers[i] = changedGroups.add(groups.groupOfRow(chosen[i]));
      }
      changes.column(0).gather(column, chosen, changed);
      changes.resize(changed);
      changedGroups.weigh(changes);
      inner.add(changedGroups, changes);
    }
  }
}
