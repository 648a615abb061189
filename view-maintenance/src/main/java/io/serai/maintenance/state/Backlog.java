package io.serai.maintenance.state;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import java.util.List;

/**
 * For each of some sets, the changes that cannot affect a result yet, and so are neither hashed nor
 * put in order. A <i>set</i> is a row of the owner's records, and takes one slot there.
 *
 * <p>A change comes and goes in constant time. The owner empties a set's backlog before it needs
 * the rows, and at the end of a step in which it has become {@linkplain #isOverdue overdue}.
 */
public final class Backlog {
  /** Bounds the work that one later change can set off. */
  private static final int MAX_LENGTH = 1024;

  /** A removal and its row are both garbage, which must stay in proportion to the rest. */
  private static final int ROWS_FOR_A_REMOVAL = 4;

  /** Copies of one row are added up only once they are in order, so few may wait for each there. */
  private static final int ENTRIES_FOR_AN_ORDERED_ROW = 8;

  private static final int COUNT_BITS = 16;
  private static final int COUNT_MASK = (1 << COUNT_BITS) - 1;

  private static final int NEXT = 0;
  private static final int WEIGHT = 1;

  private final Records entries;
  private final Records ordered;
  private final Records sets;

  /** From the high end, it holds the number of removals, that of all entries, and the latest. */
  private final int slot;

  private long size;

  /** Takes the records in which the owner keeps the rows that do not wait. */
  public Backlog(StateStore state, List<Type> types, Records ordered, Records sets, int slot) {
    this.entries = state.records(types, WEIGHT + 1);
    this.ordered = ordered;
    this.sets = sets;
    this.slot = slot;
  }

  /** False if there is no room. A removal is always taken, since its row may be waiting here. */
  public boolean offer(int set, Column[] columns, int row, long weight) {
    if (weight > 0 && size >= (long) ENTRIES_FOR_AN_ORDERED_ROW * ordered.idLimit()) {
      return false;
    }
    size++;
    long own = sets.slot(set, slot);
    int entry = entries.add(columns, row);
    int latest = (int) own;
    entries.setSlot(entry, NEXT, latest);
    entries.setSlot(entry, WEIGHT, weight);
    long counts = own >>> Integer.SIZE;
    if ((counts & COUNT_MASK) < MAX_LENGTH) {
      counts += weight > 0 ? 1 : 1 + (1 << COUNT_BITS);
    }
    sets.setSlot(set, slot, counts << Integer.SIZE | entry);
    return true;
  }

  public boolean isEmpty(int set) {
    return sets.slot(set, slot) == 0;
  }

  /** If so, it stays overdue whatever else comes. */
  public boolean isFull(int set) {
    return (sets.slot(set, slot) >>> Integer.SIZE & COUNT_MASK) >= MAX_LENGTH;
  }

  public boolean isOverdue(int set) {
    long counts = sets.slot(set, slot) >>> Integer.SIZE;
    return isFull(set) || (counts >>> COUNT_BITS) * ROWS_FOR_A_REMOVAL > (counts & COUNT_MASK);
  }

  /** Appends one of a set's changes to the columns and returns its weight. All must be taken. */
  public long take(int set, Column[] columns) {
    int entry = (int) sets.slot(set, slot);
    for (int column = 0; column < columns.length; column++) {
      entries.appendTo(entry, column, columns[column]);
    }
    long weight = entries.slot(entry, WEIGHT);
    sets.setSlot(set, slot, entries.slot(entry, NEXT));
    entries.free(entry);
    size--;
    return weight;
  }
}
