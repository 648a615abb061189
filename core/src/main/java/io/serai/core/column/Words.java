package io.serai.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Variable-width values as 64-bit words.
 *
 * <pre>
 * in a heap   offset (32 bits) | length (31) | 1
 * inline      up to seven bytes, first byte highest (56) | length (7) | 0
 * </pre>
 *
 * <p>A value that fits inline is always inline. So two inline words are equal exactly when their
 * values are, they order as unsigned numbers, and none equals a value in a heap.
 */
public final class Words {
  public static final int MAX_INLINE_BYTES = 7;

  private static final VarHandle FIRST_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Words() {}

  public static boolean inHeap(long word) {
    return (word & 1) != 0;
  }

  /** The word for bytes that already lie in a heap and do not fit inline. */
  public static long reference(int offset, int length) {
    return (long) offset << 32 | (long) length << 1 | 1;
  }

  public static int offset(long reference) {
    return (int) (reference >>> 32);
  }

  /** The length in bytes. */
  public static int length(long word) {
    return (inHeap(word) ? (int) word : (int) word & 0xFF) >>> 1;
  }

  public static long of(byte[] source, int from, int length, Heap heap) {
    if (length <= MAX_INLINE_BYTES) {
      return inline(source, from, length);
    }
    int offset = heap.allocate(length);
    System.arraycopy(source, from, heap.bytes(), offset, length);
    return reference(offset, length);
  }

  public static long of(byte[] source, Heap heap) {
    return of(source, 0, source.length, heap);
  }

  public static long of(String text, Heap heap) {
    return of(text.getBytes(UTF_8), heap);
  }

  /** The word for everything written to the heap from {@code offset} on. */
  public static long finish(Heap heap, int offset) {
    int length = heap.size() - offset;
    if (length > MAX_INLINE_BYTES) {
      return reference(offset, length);
    }
    heap.truncate(offset);
    return inline(heap.bytes(), offset, length);
  }

  /** The same value, readable through {@code to}. */
  public static long copy(long word, Heap from, Heap to) {
    if (!inHeap(word)) {
      return word;
    }
    int length = length(word);
    int offset = to.allocate(length);
    System.arraycopy(from.bytes(), offset(word), to.bytes(), offset, length);
    return reference(offset, length);
  }

  public static byte byteAt(long word, Heap heap, int index) {
    return inHeap(word) ? heap.bytes()[offset(word) + index] : (byte) (word >>> (56 - 8 * index));
  }

  public static void read(long word, Heap heap, byte[] target, int at) {
    int length = length(word);
    if (inHeap(word)) {
      System.arraycopy(heap.bytes(), offset(word), target, at, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      target[at + i] = (byte) (word >>> (56 - 8 * i));
    }
  }

  /** Appends the value's bytes to {@code out}. */
  public static void append(long word, Heap heap, Heap out) {
    int at = out.allocate(length(word));
    read(word, heap, out.bytes(), at);
  }

  public static byte[] toBytes(long word, Heap heap) {
    byte[] bytes = new byte[length(word)];
    read(word, heap, bytes, 0);
    return bytes;
  }

  public static String toString(long word, Heap heap) {
    return inHeap(word)
        ? new String(heap.bytes(), offset(word), length(word), UTF_8)
        : new String(toBytes(word, heap), UTF_8);
  }

  /** Whether two variable-width values have the same representation. */
  public static boolean same(long a, Heap heapA, long b, Heap heapB) {
    if (!inHeap(a & b)) {
      return a == b;
    }
    int fromA = offset(a);
    int fromB = offset(b);
    return Arrays.equals(
        heapA.bytes(), fromA, fromA + length(a), heapB.bytes(), fromB, fromB + length(b));
  }

  /** Orders by unsigned bytes, which for UTF-8 is code-point order. */
  public static int compare(long a, Heap heapA, long b, Heap heapB) {
    if (!inHeap(a | b)) {
      return Long.compareUnsigned(a, b);
    }
    if (!inHeap(a & b)) {
      return Long.compareUnsigned(prefix(a, heapA), prefix(b, heapB));
    }
    int fromA = offset(a);
    int fromB = offset(b);
    return Arrays.compareUnsigned(
        heapA.bytes(), fromA, fromA + length(a), heapB.bytes(), fromB, fromB + length(b));
  }

  /**
   * The first seven bytes, marked as longer than any inline value if there are more. Unsigned, it
   * never falls as values rise.
   */
  public static long prefix(long word, Heap heap) {
    return inHeap(word) ? (long) FIRST_BYTES.get(heap.bytes(), offset(word)) | 0xFF : word;
  }

  private static long inline(byte[] source, int from, int length) {
    long word = (long) length << 1;
    for (int i = 0; i < length; i++) {
      word |= (source[from + i] & 0xFFL) << (56 - 8 * i);
    }
    return word;
  }
}
