package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads arrays and records in place. Their members are an array's elements, with the last subscript
 * running fastest, or a record's fields. {@link CompositeBuilder} writes them.
 *
 * <pre>
 * count i32, flags i8, rank i8
 * count words i64               0 for NULL; an offset counts from the start of the value
 * if SHAPED: rank times (length i32, lower bound i32)
 * if NULLS:  count bits, lowest first
 * if LONG:   count bits that mark the members too long for their words, then their bytes
 * </pre>
 *
 * <p>Numbers are little-endian. A value without members has no bytes, and a flag is set only where
 * it is needed, so members of the same representation make values of the same representation.
 */
public final class Composites {
  /** The word of an empty array, and of a record without fields. */
  public static final long EMPTY = 0;

  public static final int MAX_MEMBERS = 1 << 24;

  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static final int FLAGS_AT = 4;
  static final int RANK_AT = 5;
  static final int WORDS_AT = 6;

  /** It has several dimensions, or does not start at 1. */
  static final int SHAPED = 1;

  static final int NULLS = 2;
  static final int LONG = 4;

  private Composites() {}

  public static int count(long value, Heap heap) {
    return value == EMPTY ? 0 : (int) INTS.get(heap.bytes(), Words.offset(value));
  }

  /** The word of a member, counted from 0. Its bytes, if any, lie in the same heap. */
  public static long get(long value, Heap heap, int index) {
    int start = Words.offset(value);
    long word = (long) LONGS.get(heap.bytes(), start + WORDS_AT + Long.BYTES * index);
    return has(value, heap, LONG) && isLong(value, heap, index, word)
        ? word + ((long) start << 32)
        : word;
  }

  public static boolean isNull(long value, Heap heap, int index) {
    return hasNulls(value, heap) && bit(heap, bitmapAt(value, heap), index);
  }

  public static boolean hasNulls(long value, Heap heap) {
    return has(value, heap, NULLS);
  }

  /** An array's number of dimensions; 0 if it is empty. */
  public static int rank(long array, Heap heap) {
    return array == EMPTY ? 0 : heap.bytes()[Words.offset(array) + RANK_AT];
  }

  /** The length of a dimension, counted from 0. */
  public static int length(long array, Heap heap, int dimension) {
    return has(array, heap, SHAPED)
        ? (int) INTS.get(heap.bytes(), shapeAt(array, heap) + Long.BYTES * dimension)
        : count(array, heap);
  }

  public static int lowerBound(long array, Heap heap, int dimension) {
    return has(array, heap, SHAPED)
        ? (int)
            INTS.get(heap.bytes(), shapeAt(array, heap) + Long.BYTES * dimension + Integer.BYTES)
        : 1;
  }

  public static int upperBound(long array, Heap heap, int dimension) {
    return lowerBound(array, heap, dimension) + length(array, heap, dimension) - 1;
  }

  static int bitmapBytes(int count) {
    return (count + 7) >>> 3;
  }

  private static boolean isLong(long value, Heap heap, int index, long word) {
    int nulls = hasNulls(value, heap) ? bitmapBytes(count(value, heap)) : 0;
    return Words.inHeap(word) && bit(heap, bitmapAt(value, heap) + nulls, index);
  }

  private static boolean bit(Heap heap, int bitmap, int index) {
    return (heap.bytes()[bitmap + (index >>> 3)] >> (index & 7) & 1) != 0;
  }

  private static boolean has(long value, Heap heap, int flag) {
    return value != EMPTY && (heap.bytes()[Words.offset(value) + FLAGS_AT] & flag) != 0;
  }

  private static int shapeAt(long value, Heap heap) {
    return Words.offset(value) + WORDS_AT + Long.BYTES * count(value, heap);
  }

  private static int bitmapAt(long value, Heap heap) {
    return shapeAt(value, heap) + (has(value, heap, SHAPED) ? Long.BYTES * rank(value, heap) : 0);
  }
}
