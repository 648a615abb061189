package io.serai.maintenance.recursion;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.Int2IntRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/** The net changes that a recursion has yet to follow, in a list for each depth. */
final class Frontier {
  private static final int WEIGHT = 0;
  private static final int NEXT = 1;
  private static final int PREVIOUS = 2;

  private final KeyTable table;
  private final Records rows;
  private final int depthColumn;
  private final Int2IntSortedMap firstByDepth = new Int2IntRBTreeMap();
  private final Batch out;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  Frontier(List<Type> types, StateStore state) {
    this.table = state.keyTable(types, 3);
    this.rows = table.records();
    this.depthColumn = types.size() - 1;
    this.out = Batch.of(types);
  }

  /** Takes changes in which no row occurs twice. */
  void add(Batch changes) {
    ids = IntArrays.grow(ids, changes.size(), 0);
    table.findOrAdd(changes.columns(), changes.size(), ids);
    for (int row = 0; row < changes.size(); row++) {
      int id = ids[row];
      if (rows.slot(id, WEIGHT) == 0) {
        link(id);
      }
      if (rows.addToSlot(id, WEIGHT, changes.weight(row)) == 0) {
        remove(id);
      }
    }
  }

  boolean isEmpty() {
    return table.size() == 0;
  }

  int leastDepth() {
    return firstByDepth.firstIntKey();
  }

  /** Sends the changes of the least depth, and forgets them. The sink must not add any. */
  void takeLeast(BatchSink sink) {
    int id = firstByDepth.remove(leastDepth());
    int limit = Math.min(table.size(), rows.batchRows());
    ids = IntArrays.grow(ids, limit, 0);
    while (id != NONE) {
      int count = 0;
      for (; id != NONE && count < limit; id = (int) rows.slot(id, NEXT)) {
        ids[count++] = id;
      }
      long[] weights = rows.read(ids, count, out);
      for (int row = 0; row < count; row++) {
        weights[row] = rows.slot(ids[row], WEIGHT);
        table.remove(ids[row]);
      }
      sink.accept(out);
    }
  }

  private void link(int id) {
    int next = firstByDepth.put(depthOf(id), id);
    rows.setSlot(id, NEXT, next);
    if (next != NONE) {
      rows.setSlot(next, PREVIOUS, id);
    }
  }

  private void remove(int id) {
    int next = (int) rows.slot(id, NEXT);
    int previous = (int) rows.slot(id, PREVIOUS);
    if (next != NONE) {
      rows.setSlot(next, PREVIOUS, previous);
    }
    if (previous != NONE) {
      rows.setSlot(previous, NEXT, next);
    } else if (next != NONE) {
      firstByDepth.put(depthOf(id), next);
    } else {
      firstByDepth.remove(depthOf(id));
    }
    table.remove(id);
  }

  private int depthOf(int id) {
    return (int) rows.word(id, depthColumn);
  }
}
