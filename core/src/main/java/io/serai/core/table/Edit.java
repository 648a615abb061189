package io.serai.core.table;

import io.serai.core.column.Batch;
import io.serai.core.value.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** One step of a transaction on one table, as a source states it. Edits apply in their order. */
public sealed interface Edit {
  long table();

  /**
   * Rows with positive weights, of which the caller knows that no two have one key, and that the
   * table has none with any of their keys. No stored row is looked at. Within a reload, the rows
   * from before it do not count.
   */
  static Rows append(long table, Batch rows) {
    return new Rows(table, rows, new BitSet(0), true);
  }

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
   * @param areNew see {@link #append}
   */
  record Rows(long table, Batch rows, BitSet unchanged, boolean areNew) implements Edit {
    public Rows(long table, Batch rows, BitSet unchanged) {
      this(table, rows, unchanged, false);
    }

    public Rows(long table, Batch rows) {
      this(table, rows, new BitSet(0));
    }
  }

  /**
   * Stores rows of a bag anew at its end, in this order and with all their copies. Any that it
   * lacks are passed over. That is no change between two versions.
   */
  record Move(long table, Batch rows) implements Edit {}

  /** Removes every row. */
  record Truncate(long table) implements Edit {}

  /**
   * Says that the rows that follow, up to {@link EndReload} in the same transaction, are all that
   * the table holds. Only the difference from what it held becomes a change.
   */
  record BeginReload(long table) implements Edit {}

  /** Removes the rows that were not given again since {@link BeginReload}. */
  record EndReload(long table) implements Edit {}

  /**
   * Gives the table another layout, in which later edits come. Columns are matched by id, and one
   * that stays may take another type whose values are held alike. Of rows that come to share a key,
   * one is kept.
   *
   * @param fill by id, what the existing rows hold in a new column, unless that is NULL
   */
  record Reshape(long table, Layout layout, Map<Integer, Value> fill) implements Edit {
    public Reshape {
      fill = Map.copyOf(fill);
    }
  }

  /** Makes a durable bag, which never changes, of some columns of the rows as they are now. */
  record Freeze(long table, long copy, List<Integer> columnIds) implements Edit {
    public Freeze {
      columnIds = List.copyOf(columnIds);
    }
  }
}
