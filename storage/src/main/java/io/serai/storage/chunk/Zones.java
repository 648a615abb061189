package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What one column of a chunk holds in each run of {@link #ROWS} rows, removed ones included. The
 * first scan that needs them works them out, and they are never stored.
 */
public final class Zones {
  public static final int ROWS = 1024;

  /** The least and the greatest value of each zone; NULL where they are not known. */
  private final Column extremes;

  private final BitSet withNulls = new BitSet();
  private final BitSet withValues = new BitSet();

  /** Describes the first zones of a column, of which it takes over those that are known. */
  Zones(Cells cells, Type type, int count, @Nullable Zones known) {
    extremes = new Column(type, 2 * count);
    if (known != null && known.type().equals(type)) {
      extremes.append(known.extremes, 0, known.extremes.size());
      withNulls.or(known.withNulls);
      withValues.or(known.withValues);
    }
    Column values = new Column(type, ROWS);
    int[] offsets = new int[ROWS];
    while (count() < count) {
      int first = count() * ROWS;
      Arrays.setAll(offsets, i -> first + i);
      cells.gather(offsets, ROWS, values);
      add(values);
    }
  }

  public int count() {
    return extremes.size() / 2;
  }

  /** A zone's least value is in row {@code 2 * zone}, and its greatest in the next. */
  public Column extremes() {
    return extremes;
  }

  public boolean hasNulls(int zone) {
    return withNulls.get(zone);
  }

  public boolean hasValues(int zone) {
    return withValues.get(zone);
  }

  Type type() {
    return extremes.type();
  }

  private void add(Column values) {
    long nulls = 0;
    for (int row = 0; values.hasNulls() && row < ROWS; row++) {
      nulls += values.nullFlag(row);
    }
    withNulls.set(count(), nulls > 0);
    withValues.set(count(), nulls < ROWS);
    Extremes found = Extremes.of(values);
    if (found == null || !found.isShort()) {
      extremes.appendNull();
      extremes.appendNull();
    } else {
      found.appendTo(extremes);
    }
  }
}
