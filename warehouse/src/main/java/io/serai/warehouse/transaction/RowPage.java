package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.memory.Longs;
import io.serai.core.memory.Scratch;
import io.serai.storage.encoding.PackedRows;

/** Up to a batch of a {@link RowSet}'s rows, whose numbers of copies may change. */
sealed interface RowPage {
  long copies(int row);

  void addCopies(int row, long more);

  /** Whether a row has a given one's representation in a column. */
  boolean has(int row, int column, Column given, int givenRow);

  void appendTo(Column into, int column, int row);

  /** Some columns of all rows, those with no copies left too. The batch is only lent. */
  Batch rows(int[] columns);

  record OnHeap(Batch batch) implements RowPage {
    @Override
    public long copies(int row) {
      return batch.weight(row);
    }

    @Override
    public void addCopies(int row, long more) {
      batch.weights()[row] += more;
    }

    @Override
    public boolean has(int row, int column, Column given, int givenRow) {
      return batch.column(column).same(row, given, givenRow);
    }

    @Override
    public void appendTo(Column into, int column, int row) {
      into.append(batch.column(column), row);
    }

    @Override
    public Batch rows(int[] columns) {
      return batch.select(columns);
    }
  }

  /** In scratch space, with what has been added to each row's copies since. */
  record Packed(PackedRows packed, Longs added) implements RowPage {
    Packed(Batch batch) {
      this(new PackedRows(batch), Scratch.longs(batch.size()));
    }

    @Override
    public long copies(int row) {
      return packed.weight(row) + added.get(row);
    }

    @Override
    public void addCopies(int row, long more) {
      added.set(row, added.get(row) + more);
    }

    @Override
    public boolean has(int row, int column, Column given, int givenRow) {
      Column own = new Column(packed.types().get(column), 1);
      appendTo(own, column, row);
      return own.same(0, given, givenRow);
    }

    @Override
    public void appendTo(Column into, int column, int row) {
      packed.appendTo(into, column, row);
    }

    @Override
    public Batch rows(int[] columns) {
      Batch rows = packed.unpack(columns);
      for (int row = 0; row < rows.size(); row++) {
        rows.weights()[row] += added.get(row);
      }
      return rows;
    }
  }
}
