package io.serai.maintenance.state;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order that an ORDER BY gives to stored rows. Rows with equal keys are <i>peers</i>. Between
 * peers the representation of the whole row decides, so the order depends on nothing but the rows.
 */
public final class RowOrder {
  private static final Set<Kind> ORDERED_AS_WORDS =
      EnumSet.of(
          Kind.BOOLEAN,
          Kind.SMALLINT,
          Kind.INTEGER,
          Kind.BIGINT,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP,
          Kind.TIMESTAMPTZ);

  /** The ORDER BY's keys, then those that break ties. */
  private final Key[] keys;

  private final int sortKeys;
  private final Records records;

  public RowOrder(List<SortKey> order, List<Type> types, Records records) {
    List<Key> all = new ArrayList<>();
    BitSet decided = new BitSet();
    for (SortKey key : order) {
      Type type = types.get(key.position());
      boolean isWord = ordersAsWord(type);
      decided.set(key.position(), isWord);
      all.add(
          new Key(
              key.position(),
              key.descending(),
              key.nullsFirst(),
              isWord ? null : Ordering.of(type)));
    }
    for (int i = decided.nextClearBit(0); i < types.size(); i = decided.nextClearBit(i + 1)) {
      boolean hasBytes = types.get(i).kind().isVariableWidth();
      all.add(new Key(i, false, false, hasBytes ? Words::compare : null));
    }
    this.keys = all.toArray(Key[]::new);
    this.sortKeys = order.size();
    this.records = records;
  }

  /** Whether a type's values order as their words do. */
  public static boolean ordersAsWord(Type type) {
    return ORDERED_AS_WORDS.contains(type.kind());
  }

  /** Zero only for rows with the same representation. */
  public int compare(int a, int b) {
    return compareFirst(keys.length, a, b);
  }

  /** Compares a row of a batch with a stored row. */
  public int compare(Column[] columns, int row, int b) {
    return compareFirst(keys.length, columns, row, b);
  }

  /** Zero for peers. */
  public int compareKeys(int a, int b) {
    return compareFirst(sortKeys, a, b);
  }

  /** Compares the keys of a row of a batch with those of a stored row. */
  public int compareKeys(Column[] columns, int row, int b) {
    return compareFirst(sortKeys, columns, row, b);
  }

  /** Compares the keys of two rows of a batch. */
  public int compareKeysWithin(Column[] columns, int a, int b) {
    int order = 0;
    for (int i = 0; i < sortKeys && order == 0; i++) {
      Column column = columns[keys[i].position];
      order =
          column.isNull(a) || column.isNull(b)
              ? keys[i].compareNulls(column.isNull(a), column.isNull(b))
              : keys[i].compare(column.word(a), column.heap(), column.word(b), column.heap());
    }
    return order;
  }

  /** Compares values for the first keys, one column for each, with a stored row. */
  public int comparePrefix(Column[] prefix, int row, int b) {
    int order = 0;
    for (int i = 0; i < prefix.length && order == 0; i++) {
      order = compareValue(keys[i], prefix[i], row, b);
    }
    return order;
  }

  private int compareFirst(int count, int a, int b) {
    int order = 0;
    for (int i = 0; i < count && order == 0; i++) {
      int at = keys[i].position;
      order =
          compareValue(keys[i], records.isNull(a, at), records.word(a, at), records.heap(a, at), b);
    }
    return order;
  }

  private int compareFirst(int count, Column[] columns, int row, int b) {
    int order = 0;
    for (int i = 0; i < count && order == 0; i++) {
      order = compareValue(keys[i], columns[keys[i].position], row, b);
    }
    return order;
  }

  private int compareValue(Key key, Column column, int row, int b) {
    return compareValue(key, column.isNull(row), column.word(row), column.heap(), b);
  }

  private int compareValue(Key key, boolean isNull, long word, Heap heap, int b) {
    long other = records.word(b, key.position);
    boolean isOtherNull = other == 0 && records.isNull(b, key.position);
    if (isNull || isOtherNull) {
      return key.compareNulls(isNull, isOtherNull);
    }
    return key.compare(
        word, heap, other, key.values == null ? heap : records.heap(b, key.position));
  }

  /** With no {@code values}, words order as numbers. */
  private record Key(
      int position, boolean descending, boolean nullsFirst, @Nullable Ordering values) {
    int compareNulls(boolean isNull, boolean isOtherNull) {
      int nullsLast = Boolean.compare(isNull, isOtherNull);
      return nullsFirst ? -nullsLast : nullsLast;
    }

    int compare(long a, Heap heapA, long b, Heap heapB) {
      int order = values == null ? Long.compare(a, b) : values.compare(a, heapA, b, heapB);
      return descending ? -Integer.signum(order) : order;
    }
  }
}
