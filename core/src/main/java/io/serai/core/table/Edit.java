package io.serai.core.table;

import io.serai.core.column.Batch;
import java.util.BitSet;

/** One step of a transaction on one table, as a source states it. Edits apply in their order. */
public sealed interface Edit {
  long table();

  /**
   * Rows in the table's layout, applied one after another.
   *
   * <p>In a table with a key, a positive weight puts the row in place of any with its key, and a
   * negative weight removes the row with its key, if any, whatever its other cells hold. In a bag,
   * weights add and remove copies of the whole row.
   *
   * @param unchanged bit {@code row * width + column} says that the cell is not given: it keeps the
   *     value of the row that this one replaces or, if there is none, of the row removed just
   *     before it in this batch
   */
  record Rows(long table, Batch rows, BitSet unchanged) implements Edit {
    public Rows(long table, Batch rows) {
      this(table, rows, new BitSet(0));
    }
  }

  /** Removes every row. */
  record Truncate(long table) implements Edit {}

  /**
   * Says that the rows that follow, up to {@link EndReload} in the same transaction, are all that
   * the table holds. Only the difference from what it held becomes a change.
   */
  record BeginReload(long table) implements Edit {}

  /** Removes the rows that were not given again since {@link BeginReload}. */
  record EndReload(long table) implements Edit {}
}
