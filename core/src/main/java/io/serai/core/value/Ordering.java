package io.serai.core.value;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;

/** PostgreSQL's order of the values of one type, NULL apart. */
@FunctionalInterface
public interface Ordering {
  int compare(long a, Heap heapA, long b, Heap heapB);

  static Ordering of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, OID, BYTE_CHAR ->
          (a, heapA, b, heapB) -> Long.compare(a, b);
      case REAL, DOUBLE -> (a, heapA, b, heapB) -> compareFloats(a, b);
      case NUMERIC -> Numerics::compare;
      case CHAR -> Ordering::comparePadded;
      case VARCHAR, TEXT, NAME, BYTEA, UUID -> Words::compare;
      case JSONB -> JsonbOrder::compareWords;
      case INTERVAL -> Intervals::compare;
      case ENUM -> byLabel(type);
      case REGCLASS, REGTYPE, REGNAMESPACE, REGPROC -> ObjectIds::compare;
      case ARRAY, RECORD, INT2VECTOR, OIDVECTOR -> new CompositeOrder(type);
      case JSON ->
          throw SqlState.UNDEFINED_FUNCTION.error(
              "could not identify an ordering operator for type json");
    };
  }

  /** NaN is greatest and equals itself; the two zeros are equal. */
  static int compareFloats(long a, long b) {
    return Double.compare(Double.longBitsToDouble(a) + 0.0, Double.longBitsToDouble(b) + 0.0);
  }

  /** Orders {@code character} values, whose trailing spaces do not count. */
  static int comparePadded(long a, Heap heapA, long b, Heap heapB) {
    int lengthA = unpaddedLength(a, heapA);
    int lengthB = unpaddedLength(b, heapB);
    for (int i = 0; i < Math.min(lengthA, lengthB); i++) {
      int order = Byte.compareUnsigned(Words.byteAt(a, heapA, i), Words.byteAt(b, heapB, i));
      if (order != 0) {
        return order;
      }
    }
    return lengthA - lengthB;
  }

  /** The bytes before any trailing spaces. */
  static int unpaddedLength(long word, Heap heap) {
    int length = Words.length(word);
    while (length > 0 && Words.byteAt(word, heap, length - 1) == ' ') {
      length--;
    }
    return length;
  }

  private static Ordering byLabel(Type type) {
    Column labels = new Column(type);
    type.labels().forEach(label -> labels.append(Words.of(label, labels.heap())));
    return (a, heapA, b, heapB) -> Integer.compare(rank(a, heapA, labels), rank(b, heapB, labels));
  }

  private static int rank(long label, Heap heap, Column labels) {
    int rank = 0;
    while (rank < labels.size() && !Words.same(label, heap, labels.word(rank), labels.heap())) {
      rank++;
    }
    return rank;
  }
}
