package io.serai.modeling.vault.load;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import java.util.Arrays;

/** Finds the rows of some columns that have the same representation as a given one. */
final class EqualRows {
  static final int NONE = -1;

  private final Column[] columns;

  /** Open addressing: the first of each set of equal rows. */
  private final int[] slots;

  private final int[] next;

  EqualRows(Column[] columns, int count) {
    this.columns = columns;
    this.slots = new int[Integer.highestOneBit(count | 1) << 2];
    this.next = new int[count];
    Arrays.fill(slots, NONE);
    for (int row = count - 1; row >= 0; row--) {
      int slot = slotOf(columns, row);
      next[row] = slots[slot];
      slots[slot] = row;
    }
  }

  /** The first row that equals the probe's, or {@link #NONE}. */
  int first(Column[] probe, int row) {
    return slots[slotOf(probe, row)];
  }

  /** The next row that equals this one, or {@link #NONE}. */
  int next(int row) {
    return next[row];
  }

  private int slotOf(Column[] probe, int row) {
    int mask = slots.length - 1;
    int slot = (int) Hashes.ofRow(probe, row) & mask;
    while (slots[slot] != NONE && !Columns.same(columns, slots[slot], probe, row)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
