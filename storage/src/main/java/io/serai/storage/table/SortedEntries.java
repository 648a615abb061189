package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.memory.Allowance;
import io.serai.storage.encoding.PackedRows;

/** The keys and ids of a {@link SortedRun}: on the heap while there is room, and else packed. */
sealed interface SortedEntries {
  /** Takes a column for each key, with the row's id in the place of a weight. */
  static SortedEntries of(Batch entries, Allowance memory) {
    return memory.admits(entries, entries.bytes())
        ? new OnHeap(entries)
        : new Packed(new PackedRows(entries), entries.bytes());
  }

  int size();

  /** What they take on the heap, or would. */
  long bytes();

  long id(int entry);

  /** All of them, in the form that {@link #of} takes. The caller must not change it. */
  Batch whole();

  /** Points a cursor at an entry. */
  void seek(int entry, Cursor cursor);

  /** Where the keys of one entry can be compared. It serves one thread. */
  final class Cursor {
    private Column[] spare = {};
    private Column[] keys = spare;
    private int row;

    Column[] keys() {
      return keys;
    }

    int row() {
      return row;
    }
  }

  record OnHeap(Batch whole) implements SortedEntries {
    @Override
    public int size() {
      return whole.size();
    }

    @Override
    public long bytes() {
      return whole.bytes();
    }

    @Override
    public long id(int entry) {
      return whole.weight(entry);
    }

    @Override
    public void seek(int entry, Cursor cursor) {
      cursor.keys = whole.columns();
      cursor.row = entry;
    }
  }

  record Packed(PackedRows rows, long bytes) implements SortedEntries {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public long id(int entry) {
      return rows.weight(entry);
    }

    @Override
    public Batch whole() {
      return rows.unpack();
    }

    @Override
    public void seek(int entry, Cursor cursor) {
      if (cursor.spare.length == 0) {
        cursor.spare =
            rows.types().stream().map(type -> new Column(type, 1)).toArray(Column[]::new);
      }
      for (int i = 0; i < cursor.spare.length; i++) {
        cursor.spare[i].clear();
        rows.appendTo(cursor.spare[i], i, entry);
      }
      cursor.keys = cursor.spare;
      cursor.row = 0;
    }
  }
}
