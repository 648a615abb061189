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

/** Counts how often each value that is not NULL occurs in each group. */
final class GroupValues {
  /** The column of {@link #records} that holds the value. */
  static final int VALUE = 1;

  /** Hears of a value that has come into its group, or has gone from it. */
  @FunctionalInterface
  interface Listener {
    void changed(int group, int id, int row, boolean isPresent);
  }

  private static final int GONE = 0;

  private final Argument argument;
  private final int countSlot;
  private final KeyTable pairs;
  private final Column[] key;
  private final IntArrayList rows = new IntArrayList();
  private final IntArrayList emptied = new IntArrayList();
  private int[] ids = IntArrays.EMPTY_ARRAY;

  /** The first {@code slots} slots of each value's record are the owner's. */
  GroupValues(Argument argument, int slots, StateStore state) {
    this.argument = argument;
    this.countSlot = slots;
    this.pairs = state.keyTable(List.of(Type.INTEGER, argument.type()), slots + 1);
    this.key = new Column[] {new Column(Type.INTEGER), new Column(argument.type())};
  }

  Records records() {
    return pairs.records();
  }

  void add(Grouping groups, Batch batch, Listener listener) {
    int count = lookUp(groups, batch);
    for (int i = 0; i < count; i++) {
      int row = rows.getInt(i);
      long weight = batch.weight(row);
      long after = records().addToSlot(ids[i], countSlot, weight);
      if (after == GONE) {
        emptied.add(ids[i]);
      }
      if ((after == GONE) != (after == weight)) {
        listener.changed(groups.groupOfRow(row), ids[i], row, after != GONE);
      }
    }
    removeEmptied();
  }

  private int lookUp(Grouping groups, Batch batch) {
    Column values = argument.in(batch);
    rows.clear();
    key[0].clear();
    for (int row = 0; row < batch.size(); row++) {
      if (!values.isNull(row)) {
        rows.add(row);
        key[0].append(groups.groupOfRow(row));
      }
    }
    key[VALUE].gather(values, rows.elements(), rows.size());
    ids = IntArrays.grow(ids, rows.size(), 0);
    pairs.findOrAdd(key, rows.size(), ids);
    return rows.size();
  }

  /** Within one batch a value may go more than once, and may come back. */
  private void removeEmptied() {
    int[] sorted = emptied.elements();
    IntArrays.unstableSort(sorted, 0, emptied.size());
    for (int i = 0; i < emptied.size(); i++) {
      boolean isRepeat = i > 0 && sorted[i] == sorted[i - 1];
      if (!isRepeat && records().slot(sorted[i], countSlot) == GONE) {
        pairs.remove(sorted[i]);
      }
    }
    emptied.clear();
  }
}
