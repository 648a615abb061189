package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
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

  /** Open addressing: a row's position plus one, or 0. A row with no copies left keeps its slot. */
  private int[] slots = new int[MIN_SLOTS];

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
    return rows.bytes() + (long) slots.length * Integer.BYTES;
  }

  /** The position of the row with the given identity, or -1. */
  int find(Column[] probe, int row) {
    int position = isEmpty() ? -1 : slots[slotOf(probe, row)] - 1;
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
    int slot = slotOf(probe, row);
    int position = slots[slot] - 1;
    if (position >= 0 && rows.weight(position) > 0) {
      rows.weights()[position] += copies;
      return;
    }
    rows.append(from, row, copies);
    slots[slot] = rows.size();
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

  private int slotOf(Column[] probe, int row) {
    int mask = slots.length - 1;
    int slot = (int) Hashes.ofRow(probe, row) & mask;
    while (slots[slot] != 0 && !matches(slots[slot] - 1, probe, row)) {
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
    if (liveRows < rows.size()) {
      Batch live = Batch.of(rows.types());
      for (int position = 0; position < rows.size(); position++) {
        if (rows.weight(position) > 0) {
          live.append(rows, position, rows.weight(position));
        }
      }
      rows = live;
      identities = rows.columns(identity);
    }
    slots = new int[Math.max(MIN_SLOTS, Integer.highestOneBit(3 * liveRows) << 1)];
    for (int position = 0; position < rows.size(); position++) {
      slots[slotOf(identities, position)] = position + 1;
    }
  }
}
