package io.serai.routes.load;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.source.Declaration;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.table.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the rows that records remove from a table with no key. A rehearsal names them, so that one
 * scan serves the whole load. Columns that say where a row came from are not compared.
 */
final class EqualRows {
  private final Layout layout;
  private final int[] compared;
  private final Keys wanted = new Keys();
  private final IntArrayList removals = new IntArrayList();

  /** For each wanted row, the places of its equals in {@link #held}. */
  private final List<IntArrayList> equals = new ArrayList<>();

  private final Batch held;
  private Batch removed;

  EqualRows(SourceTable table) {
    this.layout = table.layout();
    this.compared =
        layout.positions(
            table.columns().stream()
                .filter(it -> !Declaration.isOwn(it.name()))
                .map(Attribute::localId)
                .toList());
    this.held = Batch.of(layout.types());
    this.removed = Batch.of(layout.types());
  }

  void want(Batch rows, int row) {
    int number = wanted.add(rows.columns(compared), row);
    if (number == equals.size()) {
      equals.add(new IntArrayList());
      removals.add(0);
    }
    removals.set(number, removals.getInt(number) + 1);
  }

  void learn(Batch stored) {
    Column[] values = stored.columns(compared);
    for (int row = 0; row < stored.size(); row++) {
      hold(stored, values, row);
    }
  }

  /** Takes note of a row that the load adds. */
  void put(Batch rows, int row) {
    hold(rows, rows.columns(compared), row);
  }

  /** Removes an equal row that had arrived by this time. False if there is none. */
  boolean remove(Batch rows, int row, long micros) {
    int number = wanted.find(rows.columns(compared), row);
    IntArrayList places = equals.get(number);
    for (int i = places.size() - 1; i >= 0; i--) {
      if (Stamp.of(held, layout, places.getInt(i)).micros() <= micros) {
        removed.append(held, places.removeInt(i), -1);
        return true;
      }
    }
    return false;
  }

  /** The rows removed since the last call, as the table holds them. */
  Batch takeRemoved() {
    Batch taken = removed;
    removed = Batch.of(layout.types());
    return taken;
  }

  void clear() {
    equals.forEach(IntArrayList::clear);
  }

  static Fault missing() {
    return new Fault(
        null,
        SqlState.DATA_EXCEPTION
            .error("the table has no key, and no row equal to the one that is changed")
            .hint("Have the source send all of the old row, and load that row first.")
            .problem());
  }

  private void hold(Batch rows, Column[] values, int row) {
    int number = wanted.find(values, row);
    if (number == Keys.NONE) {
      return;
    }
    IntArrayList places = equals.get(number);
    for (long i = 0; i < rows.weight(row) && places.size() < removals.getInt(number); i++) {
      places.add(held.size());
      held.append(rows, row, 1);
    }
  }
}
