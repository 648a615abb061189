package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.storage.chunk.Shape;
import java.util.List;

/** Refuses rows that a table cannot take. */
final class RowsCheck {
  private RowsCheck() {}

  /** Takes the table's shape, and how many rows it has with their copies. */
  static void require(Edit.Rows edit, Shape shape, long copies) {
    List<Type> types = shape.layout().types();
    if (!suits(edit.rows(), types)) {
      throw new IllegalArgumentException(
          "table %s holds %s, not %s".formatted(edit.table(), types, edit.rows().types()));
    }
    if (shape.isBag() && mayOverflow(edit.rows(), copies)) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("a table or view cannot hold more than " + Long.MAX_VALUE + " rows")
          .hint("Look for a join that lacks its condition.");
    }
  }

  private static boolean suits(Batch batch, List<Type> types) {
    boolean suits = batch.width() == types.size();
    for (int i = 0; suits && i < batch.width(); i++) {
      suits = batch.column(i).isVariableWidth() == types.get(i).kind().isVariableWidth();
    }
    return suits;
  }

  private static boolean mayOverflow(Batch batch, long copies) {
    long room = Long.MAX_VALUE - copies;
    for (int row = 0; row < batch.size() && room >= 0; row++) {
      room -= Math.max(0, batch.weight(row));
    }
    return room < 0;
  }
}
