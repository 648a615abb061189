package io.serai.storage.encoding;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Edits as bytes, in the log and in staging files. An instance serves one thread. */
public final class EditFormat {
  private static final int ROWS = 1;
  private static final int TRUNCATE = 2;
  private static final int BEGIN_RELOAD = 3;
  private static final int END_RELOAD = 4;
  private static final int RESHAPE = 5;
  private static final int FREEZE = 6;
  private static final int NEW_ROWS = 7;
  private static final int MOVE = 8;

  private final ColumnWriter columns = new ColumnWriter();

  public void write(Output out, Edit edit) {
    out.putLong(edit.table());
    if (edit instanceof Edit.Rows rows) {
      out.putByte(rows.areNew() ? NEW_ROWS : ROWS);
      writeBatch(out, rows.rows());
      out.putBytes(rows.unchanged().toByteArray());
    } else if (edit instanceof Edit.Move move) {
      out.putByte(MOVE);
      writeBatch(out, move.rows());
    } else if (edit instanceof Edit.Reshape reshape) {
      out.putByte(RESHAPE);
      writeReshape(out, reshape);
    } else if (edit instanceof Edit.Freeze freeze) {
      out.putByte(FREEZE);
      out.putLong(freeze.copy());
      LayoutFormat.writeIds(out, freeze.columnIds());
    } else if (edit instanceof Edit.Truncate) {
      out.putByte(TRUNCATE);
    } else {
      out.putByte(edit instanceof Edit.BeginReload ? BEGIN_RELOAD : END_RELOAD);
    }
  }

  /** Reads an edit, which shares no memory with the input. */
  public static Edit read(Input in, LongFunction<List<Type>> typesOfTable) {
    long table = in.getLong();
    int kind = in.getByte();
    return switch (kind) {
      case ROWS, NEW_ROWS ->
          new Edit.Rows(
              table,
              readBatch(in, typesOfTable.apply(table)),
              BitSet.valueOf(in.getBytes()),
              kind == NEW_ROWS);
      case MOVE -> new Edit.Move(table, readBatch(in, typesOfTable.apply(table)));
      case TRUNCATE -> new Edit.Truncate(table);
      case BEGIN_RELOAD -> new Edit.BeginReload(table);
      case END_RELOAD -> new Edit.EndReload(table);
      case RESHAPE -> readReshape(in, table);
      case FREEZE -> new Edit.Freeze(table, in.getLong(), in.getList(in::getInt));
      default -> throw new IllegalStateException("unknown kind of edit: " + kind);
    };
  }

  private void writeBatch(Output out, Batch batch) {
    out.putInt(batch.size());
    PackedLongs.write(out, batch.weights(), batch.size());
    for (Column column : batch.columns()) {
      Dictionary dictionary = repeatsLongValue(column, batch.size()) ? Dictionary.of(column) : null;
      if (dictionary == null) {
        columns.write(out, column, batch.size(), false);
      } else {
        columns.write(out, column, dictionary);
      }
    }
  }

  /** Whether its rows seem to share the bytes of one value, as they do the name of their file. */
  private static boolean repeatsLongValue(Column column, int rows) {
    return rows > 1
        && rows == column.size()
        && column.usesHeap()
        && Words.inHeap(column.word(0))
        && column.word(0) == column.word(rows - 1);
  }

  private static void writeReshape(Output out, Edit.Reshape edit) {
    LayoutFormat.write(out, edit.layout());
    List<Integer> filled =
        edit.layout().columnIds().stream().filter(edit.fill()::containsKey).toList();
    LayoutFormat.writeIds(out, filled);
    filled.stream().map(edit.fill()::get).forEach(value -> FillFormat.write(out, value));
  }

  private static Edit readReshape(Input in, long table) {
    Layout layout = LayoutFormat.read(in);
    Map<Integer, Value> fill = new HashMap<>();
    for (int id : in.getList(in::getInt)) {
      fill.put(id, FillFormat.read(in, layout.types().get(layout.columnIds().indexOf(id))));
    }
    return new Edit.Reshape(table, layout, fill);
  }

  private static Batch readBatch(Input in, List<Type> types) {
    int size = in.getInt();
    PackedLongs packed = new PackedLongs(in, size);
    long[] weights = new long[size];
    packed.readAll(size, weights);
    Column[] columns = new Column[types.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = PackedCells.read(in, types.get(i), size);
    }
    return new Batch(columns, weights, size);
  }
}
