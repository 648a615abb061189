package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Counts how often each value that is not NULL occurs in each group. */
final class GroupValues {
  /** The column of {@link #records} that holds the value. */
  static final int VALUE = 1;

  /** Hears of a value that has come into its group, or has gone from it. */
  @FunctionalInterface
  interface Listener {
    void changed(int group, int id, boolean isPresent);
  }

  private static final int GONE = 0;

  private final Argument argument;
  private final int countSlot;
  private final KeyTable pairs;
  private final Batch chosen;
  private final IntArrayList emptied = new IntArrayList();
  private int[] rows = IntArrays.EMPTY_ARRAY;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  /** The first {@code slots} slots of each value's record are the owner's. */
  GroupValues(Argument argument, int slots, StateStore state) {
    this.argument = argument;
    this.countSlot = slots;
    this.pairs = state.keyTable(List.of(Type.INTEGER, argument.type()), slots + 1);
    this.chosen = newPairs();
  }

  Records records() {
    return pairs.records();
  }

  /** An empty batch of groups and values. */
  Batch newPairs() {
    return Batch.of(List.of(Type.INTEGER, argument.type()));
  }

  /** Adds those of a batch's values whose rows pass a test. It is not asked about NULLs. */
  void add(Grouping groups, Batch batch, IntPredicate wanted, Listener listener) {
    Column values = argument.in(batch);
    rows = IntArrays.grow(rows, batch.size(), 0);
    long[] groupWords = chosen.column(0).reset(batch.size());
    long[] weights = chosen.resize(batch.size());
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      rows[count] = row;
      groupWords[count] = groups.groupOfRow(row);
      weights[count] = batch.weight(row);
      count += !values.isNull(row) && wanted.test(row) ? 1 : 0;
    }
    chosen.column(VALUE).gather(values, rows, count);
    chosen.resize(count);
    add(chosen, listener);
  }

  /** Adds a batch of {@link #newPairs}. */
  void add(Batch added, Listener listener) {
    ids = IntArrays.grow(ids, added.size(), 0);
    pairs.findOrAdd(added.columns(), added.size(), ids);
    for (int i = 0; i < added.size(); i++) {
      long weight = added.weight(i);
      long after = records().addToSlot(ids[i], countSlot, weight);
      if (after == GONE) {
        emptied.add(ids[i]);
      }
      if ((after == GONE) != (after == weight)) {
        listener.changed((int) added.column(0).word(i), ids[i], after != GONE);
      }
    }
    removeEmptied();
  }

  /** Within one batch a value may go more than once, and may come back. */
  private void removeEmptied() {
    int count = 0;
    for (int i = 0; i < emptied.size(); i++) {
      int id = emptied.getInt(i);
      if (records().slot(id, countSlot) == GONE) {
        // Any other count keeps it from being listed twice.
        records().setSlot(id, countSlot, ~GONE);
        emptied.set(count++, id);
      }
    }
    for (int i = 0; i < count; i++) {
      pairs.remove(emptied.getInt(i));
    }
    emptied.clear();
  }
}
