package io.serai.core.table;

import io.serai.core.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The stored columns of a table, by id, in the order that its batches hold them.
 *
 * @param key the ids of the columns whose representation identifies a row; empty for a bag of rows
 */
public record Layout(List<Integer> columnIds, List<Type> types, List<Integer> key) {
  public Layout {
    columnIds = List.copyOf(columnIds);
    types = List.copyOf(types);
    key = List.copyOf(key);
  }

  /** A keyless layout whose columns have the ids 1, 2, 3 and so on. */
  public static Layout bag(List<Type> types) {
    return new Layout(IntStream.rangeClosed(1, types.size()).boxed().toList(), types, List.of());
  }

  /** Where each of the given columns lies in a batch of this layout. */
  public int[] positions(List<Integer> ids) {
    int[] positions = new int[ids.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = columnIds.indexOf(ids.get(i));
    }
    return positions;
  }
}
