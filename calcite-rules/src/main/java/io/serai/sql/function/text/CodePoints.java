package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.ByteSearch;
import io.serai.core.value.Texts;

/** Steps through the characters of well-formed UTF-8. Positions count bytes from 0. */
public final class CodePoints {
  private static final Heap NO_HEAP = new Heap();

  private CodePoints() {}

  /** The characters before a position. */
  public static int count(long word, Heap heap, int end) {
    int count = 0;
    int at = 0;
    if (Words.inHeap(word)) {
      int start = Words.offset(word);
      at = ByteSearch.nulOrNotAscii(heap.bytes(), start, start + end) - start;
      count = at;
    }
    for (; at < end; at++) {
      count += isContinuation(Words.byteAt(word, heap, at)) ? 0 : 1;
    }
    return count;
  }

  public static int count(long word, Heap heap) {
    return count(word, heap, Words.length(word));
  }

  /** The position so many characters on, or else the end. */
  public static int skip(long word, Heap heap, int from, long characters) {
    int length = Words.length(word);
    int at = from;
    for (long left = characters; left > 0 && at < length; left--) {
      at = next(word, heap, at);
    }
    return at;
  }

  public static int next(long word, Heap heap, int at) {
    return at + Texts.width(Words.byteAt(word, heap, at));
  }

  public static int previous(long word, Heap heap, int at) {
    int start = at - 1;
    while (isContinuation(Words.byteAt(word, heap, start))) {
      start--;
    }
    return start;
  }

  public static int at(long word, Heap heap, int at) {
    byte first = Words.byteAt(word, heap, at);
    if (first >= 0) {
      return first;
    }
    int width = Texts.width(first);
    int point = first & 0x7F >> width;
    for (int i = 1; i < width; i++) {
      point = point << 6 | (Words.byteAt(word, heap, at + i) & 0x3F);
    }
    return point;
  }

  public static int next(byte[] text, int at) {
    return text[at] >= 0 ? at + 1 : at + Texts.width(text[at]);
  }

  public static int previous(byte[] text, int at) {
    int start = at - 1;
    while (isContinuation(text[start])) {
      start--;
    }
    return start;
  }

  public static int at(byte[] text, int at) {
    if (text[at] >= 0) {
      return text[at];
    }
    int width = Texts.width(text[at]);
    return at(Words.of(text, at, width, NO_HEAP), NO_HEAP, 0);
  }

  /** How many characters come before the first occurrence of one; -1 if there is none. */
  public static int indexOf(long word, Heap heap, int point) {
    for (int at = 0, index = 0; at < Words.length(word); at = next(word, heap, at), index++) {
      if (at(word, heap, at) == point) {
        return index;
      }
    }
    return -1;
  }

  public static void append(int point, Heap out) {
    if (point < 0x80) {
      Slices.append(point, out);
      return;
    }
    int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    Slices.append(0xFF80 >> following | point >> (6 * following), out);
    for (int i = following - 1; i >= 0; i--) {
      Slices.append(0x80 | (point >> (6 * i) & 0x3F), out);
    }
  }

  private static boolean isContinuation(byte part) {
    return (part & 0xC0) == 0x80;
  }
}
