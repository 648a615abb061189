package io.serai.maintenance.aggregate;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.RowOrder;

/**
 * Which of two values {@code min} or {@code max} returns. Between equal ones, such as 1.0 and 1.00,
 * the representation decides, so that the result does not depend on which came first.
 *
 * @param sign 1 for the least value and -1 for the greatest
 */
record Preference(Ordering ordering, int sign, boolean isWord, boolean isVariableWidth) {
  static Preference of(Type type, int sign) {
    return new Preference(
        Ordering.of(type), sign, RowOrder.ordersAsWord(type), type.kind().isVariableWidth());
  }

  boolean prefers(long a, Heap heapA, long b, Heap heapB) {
    if (isWord) {
      return sign > 0 ? a < b : a > b;
    }
    int order = sign * Integer.signum(ordering.compare(a, heapA, b, heapB));
    if (order == 0) {
      order = isVariableWidth ? Words.compare(a, heapA, b, heapB) : Long.compareUnsigned(a, b);
    }
    return order < 0;
  }
}
