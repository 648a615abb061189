package io.serai.warehouse.copy;

import io.serai.core.column.Batch;
import io.serai.core.column.Heap;
import io.serai.core.value.BinaryFormat;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import java.util.List;

/** Writes COPY's binary format. */
final class BinaryWriter implements RowWriter {
  private final BinaryFormat[] formats;
  private final CopyOutput output;
  private boolean hasBegun;

  BinaryWriter(List<ResultColumn> columns, CopyOutput output) {
    this.formats =
        columns.stream().map(column -> BinaryFormat.of(column.type())).toArray(BinaryFormat[]::new);
    this.output = output;
  }

  @Override
  public void write(Batch rows, int row) {
    Heap out = begin();
    BinaryFormat.appendRow(formats, rows, row, out);
    output.endRow();
  }

  @Override
  public void finish() {
    BinaryFormat.appendInteger(begin(), BinaryReader.NONE, Short.BYTES);
    output.endRow();
    output.finish();
  }

  /** Clients expect the header in one message with what follows it. */
  private Heap begin() {
    Heap out = output.beginRow();
    if (!hasBegun) {
      hasBegun = true;
      BinaryReader.SIGNATURE.chars().forEach(next -> BinaryFormat.appendInteger(out, next, 1));
      // No flags, and no extension.
      BinaryFormat.appendInteger(out, 0, 2 * Integer.BYTES);
    }
    return out;
  }
}
