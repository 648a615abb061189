package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Rows with a number of copies each, found by the representation of some of their columns. Adding
 * and taking cost constant time on average.
 */
final class RowSet {
  private static final int MIN_SLOTS = 8;

  private final int[] identity;
  private Batch rows;
  private Column[] identities;

  /**
   * Open addressing: 32 bits of a row's hash, so that a probe seldom has to visit a wrong row, and
   * its position plus one; or 0. A row with no copies left keeps its slot.
   */
  private long[] slots = new long[MIN_SLOTS];

  private int liveRows;

  RowSet(List<Type> types, int[] identity) {
    this.identity = identity;
    this.rows = Batch.of(types);
    this.identities = rows.columns(identity);
  }

  boolean isEmpty() {
    return liveRows == 0;
  }

  long bytes() {
    return rows.bytes() + (long) slots.length * Long.BYTES;
  }

  /** The position of the row with the given identity, or -1. */
  int find(Column[] probe, int row) {
    int position = isEmpty() ? -1 : positionIn(slots[slotOf(hashOf(probe, row), probe, row)]);
    return position >= 0 && rows.weight(position) > 0 ? position : -1;
  }

  boolean contains(Column[] probe, int row) {
    return find(probe, row) >= 0;
  }

  long copies(Column[] probe, int row) {
    int position = find(probe, row);
    return position < 0 ? 0 : rows.weight(position);
  }

  long copiesAt(int position) {
    return rows.weight(position);
  }

  /** Adds copies of a row, given with the columns that identify it. */
  void add(Batch from, Column[] probe, int row, long copies) {
    int hash = hashOf(probe, row);
    int slot = slotOf(hash, probe, row);
    int position = positionIn(slots[slot]);
    if (position >= 0 && rows.weight(position) > 0) {
      rows.weights()[position] += copies;
      return;
    }
    rows.append(from, row, copies);
    slots[slot] = entry(hash, rows.size() - 1);
    liveRows++;
    if (2 * rows.size() > slots.length) {
      rebuild();
    }
  }

  /** Takes up to so many copies of a row, and says how many there were to take. */
  long take(Column[] probe, int row, long copies) {
    int position = find(probe, row);
    if (position < 0) {
      return 0;
    }
    long taken = Math.min(copies, rows.weight(position));
    rows.weights()[position] -= taken;
    if (rows.weight(position) == 0) {
      liveRows--;
    }
    return taken;
  }

  /** Sends some columns of all rows, with their weights multiplied by {@code sign}. */
  void send(int[] columns, int sign, BatchSink sink) {
    send(0, rows.size(), columns, sign, sink);
  }

  /** The same, for the positions {@code from} (inclusive) to {@code to} (exclusive). */
  void send(int from, int to, int[] columns, int sign, BatchSink sink) {
    if (isEmpty()) {
      return;
    }
    Batch chosen = rows.select(columns);
    Batch out = Batch.of(chosen.types());
    for (int position = from; position < to; position++) {
      if (chosen.weight(position) > 0) {
        out.append(chosen, position, sign * chosen.weight(position));
      }
      if (out.isFull()) {
        sink.accept(out);
        out.clear();
      }
    }
    if (!out.isEmpty()) {
      sink.accept(out);
    }
  }

  private int slotOf(int hash, Column[] probe, int row) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0
        && !(hashIn(slots[slot]) == hash && matches(positionIn(slots[slot]), probe, row))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matches(int position, Column[] probe, int row) {
    for (int i = 0; i < probe.length; i++) {
      if (!identities[i].same(position, probe[i], row)) {
        return false;
      }
    }
    return true;
  }

  /** Forgets the rows with no copies left, and makes room for as many again as remain. */
  private void rebuild() {
    long[] old = slots;
    slots = new long[Math.max(MIN_SLOTS, Integer.highestOneBit(3 * liveRows) << 1)];
    if (liveRows == rows.size()) {
      Arrays.stream(old).filter(entry -> entry != 0).forEach(this::place);
      return;
    }
    Batch all = rows;
    rows = Batch.of(all.types());
    identities = rows.columns(identity);
    for (int position = 0; position < all.size(); position++) {
      if (all.weight(position) > 0) {
        rows.append(all, position, all.weight(position));
        place(entry(hashOf(identities, rows.size() - 1), rows.size() - 1));
      }
    }
  }

  private void place(long entry) {
    int mask = slots.length - 1;
    int slot = hashIn(entry) & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = entry;
  }

  private static int hashOf(Column[] columns, int row) {
    return (int) Hashes.ofRow(columns, row);
  }

  private static long entry(int hash, int position) {
    return ((long) hash << 32) | (position + 1);
  }

  private static int hashIn(long entry) {
    return (int) (entry >>> 32);
  }

  private static int positionIn(long entry) {
    return (int) entry - 1;
  }
}
