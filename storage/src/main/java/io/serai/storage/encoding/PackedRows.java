package io.serai.storage.encoding;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.memory.Scratch;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A batch that has left the heap for scratch space, where single values can still be read. */
public final class PackedRows {
  private final List<Type> types;
  private final int size;
  private final List<PackedCells> columns;
  private final PackedLongs weights;

  public PackedRows(Batch rows) {
    types = rows.types();
    size = rows.size();
    Output out = new Output();
    ColumnWriter writer = new ColumnWriter();
    for (Column column : rows.columns()) {
      writer.write(out, column, size, false);
    }
    PackedLongs.write(out, rows.weights(), size);
    Input in = new Input(Scratch.copyOf(out.from(0)));
    columns = types.stream().map(type -> new PackedCells(in, type, size)).toList();
    weights = new PackedLongs(in, size);
  }

  public int size() {
    return size;
  }

  public List<Type> types() {
    return types;
  }

  public long weight(int row) {
    return weights.get(row);
  }

  public void appendTo(Column into, int column, int row) {
    columns.get(column).appendTo(into, row);
  }

  public Batch unpack() {
    return unpack(IntStream.range(0, types.size()).toArray());
  }

  /** Some of the columns, in a batch of the caller's own. */
  public Batch unpack(int[] wanted) {
    long[] unpacked = new long[size];
    weights.readAll(size, unpacked);
    Column[] values =
        Arrays.stream(wanted)
            .mapToObj(i -> PackedCells.readAll(columns.get(i), types.get(i), size))
            .toArray(Column[]::new);
    return new Batch(values, unpacked, size);
  }
}
