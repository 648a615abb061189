package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import java.util.HexFormat;

/** Thirty-two hex digits, in braces or not, with a hyphen allowed after any group of four. */
final class UuidText extends TextFormat {
  static final int BYTES = 16;

  UuidText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    boolean braced = end - from >= 2 && text[from] == '{' && text[end - 1] == '}';
    int at = braced ? from + 1 : from;
    int stop = braced ? end - 1 : end;
    int offset = heap.allocate(BYTES);
    for (int i = 0; i < BYTES; i++, at += 2) {
      if (i > 0 && i % 2 == 0 && at < stop && text[at] == '-') {
        at++;
      }
      if (at + 2 > stop || !HexFormat.isHexDigit(text[at]) || !HexFormat.isHexDigit(text[at + 1])) {
        throw invalid(text, from, end);
      }
      heap.bytes()[offset + i] =
          (byte) (HexFormat.fromHexDigit(text[at]) << 4 | HexFormat.fromHexDigit(text[at + 1]));
    }
    if (at != stop) {
      throw invalid(text, from, end);
    }
    return Words.reference(offset, BYTES);
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    for (int i = 0; i < BYTES; i++) {
      if (i == 4 || i == 6 || i == 8 || i == 10) {
        Ascii.append(out, '-');
      }
      Ascii.appendHex(out, Words.byteAt(word, heap, i));
    }
  }
}
