package io.serai.maintenance.sort;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;

/** The order that an ORDER BY gives to stored rows. */
final class RowOrder {
  private final Key[] keys;
  private final Records records;

  RowOrder(List<SortKey> keys, List<Type> types, Records records) {
    this.keys =
        keys.stream()
            .map(key -> new Key(key, Ordering.of(types.get(key.position()))))
            .toArray(Key[]::new);
    this.records = records;
  }

  int compare(int a, int b) {
    int order = 0;
    for (int i = 0; i < keys.length && order == 0; i++) {
      int at = keys[i].sort.position();
      order = compare(keys[i], records.isNull(a, at), records.word(a, at), records.heap(a), b);
    }
    return order;
  }

  /** Compares a row of a batch with a stored row. */
  int compare(Column[] columns, int row, int b) {
    int order = 0;
    for (int i = 0; i < keys.length && order == 0; i++) {
      Column column = columns[keys[i].sort.position()];
      order = compare(keys[i], column.isNull(row), column.word(row), column.heap(), b);
    }
    return order;
  }

  private int compare(Key key, boolean isNull, long word, Heap heap, int b) {
    int at = key.sort.position();
    if (isNull || records.isNull(b, at)) {
      int nullsLast = Boolean.compare(isNull, records.isNull(b, at));
      return key.sort.nullsFirst() ? -nullsLast : nullsLast;
    }
    int order = key.values.compare(word, heap, records.word(b, at), records.heap(b));
    return key.sort.descending() ? -Integer.signum(order) : order;
  }

  private record Key(SortKey sort, Ordering values) {}
}
