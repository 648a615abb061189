package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.core.value.Value;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;

/** One value in every row. */
public record Fill(Value value) implements Cells {
  @Override
  public void gather(int[] offsets, int count, Column into) {
    Arrays.fill(into.reset(count, value.heap()), 0, count, value.word());
    for (int row = 0; value.isNull() && row < count; row++) {
      into.setNull(row);
    }
  }

  @Override
  public void appendTo(Column into, int offset) {
    value.appendTo(into);
  }

  @Override
  public long word(int offset) {
    return value.word();
  }

  @Override
  public boolean mayHoldNulls() {
    return value.isNull();
  }

  /** What each row would take beyond its word, if it were stored. */
  public int longValueBytes() {
    return value.heap().size();
  }
}
