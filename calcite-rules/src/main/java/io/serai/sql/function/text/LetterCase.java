package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.ByteSearch;
import io.serai.sql.function.Sql;

/** Changes case a character at a time, as the C.UTF-8 locale does: ß stays ß. */
public final class LetterCase {
  private static final int LETTERS = 26;
  private static final int CASE_BIT = 'a' ^ 'A';
  private static final long HIGH_BITS = 0x8080808080808080L;

  private LetterCase() {}

  @Sql("upper(text) text")
  public static long upper(long text, Heap heap, Heap out) {
    return isAscii(text, heap) ? flip(text, heap, 'a', out) : convert(text, heap, true, true, out);
  }

  @Sql("lower(text) text")
  public static long lower(long text, Heap heap, Heap out) {
    return isAscii(text, heap)
        ? flip(text, heap, 'A', out)
        : convert(text, heap, false, false, out);
  }

  @Sql("initcap(text) text")
  public static long capitalize(long text, Heap heap, Heap out) {
    return convert(text, heap, true, false, out);
  }

  private static boolean isAscii(long text, Heap heap) {
    if (!Words.inHeap(text)) {
      return (text & HIGH_BITS) == 0;
    }
    int end = Words.offset(text) + Words.length(text);
    return ByteSearch.nulOrNotAscii(heap.bytes(), Words.offset(text), end) == end;
  }

  /** Changes the case of the ASCII letters from {@code first} on, without a branch. */
  private static long flip(long text, Heap heap, char first, Heap out) {
    int offset = out.size();
    Words.append(text, heap, out);
    byte[] bytes = out.bytes();
    for (int at = offset, end = out.size(); at < end; at++) {
      int letter = bytes[at] - first;
      bytes[at] = (byte) (bytes[at] ^ ((~letter & (letter - LETTERS)) >> 31 & CASE_BIT));
    }
    return Words.finish(out, offset);
  }

  private static long convert(
      long text, Heap heap, boolean upperFirst, boolean upperRest, Heap out) {
    int offset = out.size();
    boolean upper = upperFirst;
    for (int at = 0, length = Words.length(text);
        at < length;
        at = CodePoints.next(text, heap, at)) {
      int point = CodePoints.at(text, heap, at);
      CodePoints.append(upper ? Character.toUpperCase(point) : Character.toLowerCase(point), out);
      if (upperFirst != upperRest) {
        upper =
            (Character.isAlphabetic(point) || Character.isDigit(point)) ? upperRest : upperFirst;
      }
    }
    return Words.finish(out, offset);
  }
}
