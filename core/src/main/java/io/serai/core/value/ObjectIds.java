package io.serai.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;

/**
 * Values of {@code regclass} and its kin: an object's id in four bytes, highest first, and then the
 * name that is printed for it. The name is looked up when the value is made, so printing needs no
 * catalog. Only the id counts in comparisons.
 */
public final class ObjectIds {
  /** The greatest {@code oid}. */
  public static final long MAX = 0xFFFF_FFFFL;

  private ObjectIds() {}

  public static long of(long oid, String name, Heap out) {
    int start = out.size();
    BinaryFormat.appendInteger(out, oid, Integer.BYTES);
    byte[] utf8 = name.getBytes(UTF_8);
    int at = out.allocate(utf8.length);
    System.arraycopy(utf8, 0, out.bytes(), at, utf8.length);
    return Words.finish(out, start);
  }

  /** An id that prints as its number. */
  public static long unnamed(long oid, Heap out) {
    int start = out.size();
    BinaryFormat.appendInteger(out, oid, Integer.BYTES);
    return Words.finish(out, start);
  }

  public static long oid(long value, Heap heap) {
    long oid = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      oid = oid << 8 | (Words.byteAt(value, heap, i) & 0xFF);
    }
    return oid;
  }

  static int compare(long a, Heap heapA, long b, Heap heapB) {
    return Long.compare(oid(a, heapA), oid(b, heapB));
  }

  static void print(long value, Heap heap, Heap out) {
    for (int i = Integer.BYTES; i < Words.length(value); i++) {
      Ascii.append(out, (char) Words.byteAt(value, heap, i));
    }
    if (Words.length(value) > Integer.BYTES) {
      return;
    }
    if (oid(value, heap) == 0) {
      Ascii.append(out, '-');
    } else {
      Ascii.appendInteger(out, oid(value, heap));
    }
  }
}
