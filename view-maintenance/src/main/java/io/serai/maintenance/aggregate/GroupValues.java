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

/**
 * Counts how often each value that is not NULL occurs in each group, under one or more counters.
 */
final class GroupValues {
  /** The column of {@link #records} that holds the value. */
  static final int VALUE = 1;

  private static final int GONE = 0;

  private final Type type;
  private final int firstCounter;
  private final int counters;
  private final KeyTable pairs;
  private final Batch chosen;
  private final IntArrayList emptied = new IntArrayList();
  private int[] ids = IntArrays.EMPTY_ARRAY;

  /** The first {@code slots} slots of each value's record are the owner's. */
  GroupValues(Type type, int slots, int counters, StateStore state) {
    this.type = type;
    this.firstCounter = slots;
    this.counters = counters;
    this.pairs = state.keyTable(List.of(Type.INTEGER, type), slots + counters);
    this.chosen = newPairs();
  }

  Records records() {
    return pairs.records();
  }

  /** An empty batch of groups and values. */
  Batch newPairs() {
    return Batch.of(List.of(Type.INTEGER, type));
  }

  /** The groups, values and weights of some rows, in a batch that the next call uses again. */
  Batch pairsOf(Grouping groups, Column values, Batch batch, int[] rows, int count) {
    long[] groupWords = chosen.column(0).reset(count);
    long[] weights = chosen.resize(count);
    for (int i = 0; i < count; i++) {
      groupWords[i] = groups.groupOfRow(rows[i]);
      weights[i] = batch.weight(rows[i]);
    }
    chosen.column(VALUE).gather(values, rows, count);
    return chosen;
  }

  /** Each pair's record, which must then be counted, in an array that the next call uses again. */
  int[] findOrAdd(Batch sought) {
    ids = IntArrays.grow(ids, sought.size(), 0);
    pairs.findOrAdd(sought.columns(), sought.size(), ids);
    return ids;
  }

  long count(int id, int counter) {
    return records().slot(id, firstCounter + counter);
  }

  /** Adds to a count. Returns 1 if the value has thereby come, -1 if it has gone, and else 0. */
  int add(int id, int counter, long weight) {
    long after = records().addToSlot(id, firstCounter + counter, weight);
    if (after == GONE) {
      emptied.add(id);
    }
    return (after == weight ? 1 : 0) - (after == GONE ? 1 : 0);
  }

  /** Frees the records that count nothing. Until then a value may go twice, or come back. */
  void removeEmptied() {
    int count = 0;
    for (int i = 0; i < emptied.size(); i++) {
      int id = emptied.getInt(i);
      if (isEmpty(id)) {
        // Any other count keeps it from being listed twice.
        records().setSlot(id, firstCounter, ~GONE);
        emptied.set(count++, id);
      }
    }
    for (int i = 0; i < count; i++) {
      pairs.remove(emptied.getInt(i));
    }
    emptied.clear();
  }

  private boolean isEmpty(int id) {
    for (int counter = 0; counter < counters; counter++) {
      if (count(id, counter) != GONE) {
        return false;
      }
    }
    return true;
  }
}
