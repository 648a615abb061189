package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.sql.plan.SearchKey;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/** Tells the rows that can match from those that have a NULL where their key allows none. */
final class Matchable {
  private final int[] strict;
  private final Batch chosen;
  private int[] rows = IntArrays.EMPTY_ARRAY;

  Matchable(List<Type> types, SearchKey key) {
    this.strict =
        key.parts().stream()
            .filter(part -> part.test() != SearchKey.Test.NOT_DISTINCT)
            .mapToInt(SearchKey.Part::position)
            .toArray();
    this.chosen = Batch.of(types);
  }

  /** The rows that can match, until the next call. */
  Batch of(Batch batch) {
    boolean hasNulls = false;
    for (int position : strict) {
      hasNulls |= batch.column(position).hasNulls();
    }
    return hasNulls ? choose(batch, false) : batch;
  }

  /** The other rows, until the next call. */
  Batch others(Batch batch) {
    return choose(batch, true);
  }

  private Batch choose(Batch batch, boolean withNull) {
    rows = IntArrays.grow(rows, batch.size(), 0);
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      boolean isNull = false;
      for (int position : strict) {
        isNull |= batch.column(position).isNull(row);
      }
      rows[count] = row;
      count += isNull == withNull ? 1 : 0;
    }
    chosen.gather(batch, rows, count);
    return chosen;
  }
}
