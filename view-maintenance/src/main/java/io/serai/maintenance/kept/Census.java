package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;

/**
 * For each value of a foreign key: whether the parent's auxiliary view has it, and how many rows
 * with it are kept and left out. It tells which way a row goes, and notices when a promise is
 * broken.
 *
 * <p>Invariant, between commits: no row is left out whose parent is there, and none is kept whose
 * parent is not.
 */
final class Census {
  /** What is counted of each value. */
  enum Tally {
    PARENTS(0),
    KEPT(1),
    LEFT_OUT(2);

    private final int slot;

    Tally(int slot) {
      this.slot = slot;
    }
  }

  private static final int IS_TOUCHED = Tally.values().length;

  private final KeyTable values;
  private final LongList touched;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  Census(List<Type> key, StateStore state) {
    this.values = state.keyTable(key, IS_TOUCHED + 1);
    this.touched = state.longList();
  }

  /**
   * Takes rows of the key's columns. A parent is there once or not at all, however often it comes.
   */
  void count(Tally tally, Batch keys) {
    find(keys);
    for (int row = 0; row < keys.size(); row++) {
      if (tally == Tally.PARENTS) {
        values.records().setSlot(ids[row], tally.slot, keys.weight(row) > 0 ? 1 : 0);
      } else {
        values.records().addToSlot(ids[row], tally.slot, keys.weight(row));
      }
      touch(ids[row]);
    }
  }

  /** Which rows are to be left out, or were when they came. Removals must precede additions. */
  BitSet leftOut(Batch keys) {
    find(keys);
    BitSet leftOut = new BitSet(keys.size());
    for (int row = 0; row < keys.size(); row++) {
      int id = ids[row];
      leftOut.set(row, keys.weight(row) < 0 ? has(id, Tally.LEFT_OUT) : !has(id, Tally.PARENTS));
      touch(id);
    }
    return leftOut;
  }

  /** Whether the invariant holds of the values that were met since the last call. */
  boolean settle() {
    boolean holds = true;
    for (int i = 0; i < touched.size(); i++) {
      int id = touched.getId(i);
      values.records().setSlot(id, IS_TOUCHED, 0);
      boolean hasParent = has(id, Tally.PARENTS);
      holds &= !has(id, hasParent ? Tally.LEFT_OUT : Tally.KEPT);
      if (!hasParent && !has(id, Tally.KEPT) && !has(id, Tally.LEFT_OUT)) {
        values.remove(id);
      }
    }
    touched.clear();
    return holds;
  }

  private void touch(int id) {
    if (values.records().slot(id, IS_TOUCHED) == 0) {
      values.records().setSlot(id, IS_TOUCHED, 1);
      touched.add(id);
    }
  }

  private void find(Batch keys) {
    ids = IntArrays.grow(ids, keys.size(), 0);
    values.findOrAdd(keys.columns(), keys.size(), ids);
  }

  private boolean has(int id, Tally tally) {
    return values.records().slot(id, tally.slot) > 0;
  }
}
