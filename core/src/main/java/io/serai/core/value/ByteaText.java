package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.HexFormat;

/** Reads the hex and the escape format; prints hex. */
final class ByteaText extends TextFormat {
  ByteaText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int offset = heap.size();
    if (end - from >= 2 && text[from] == '\\' && text[from + 1] == 'x') {
      readHex(text, from + 2, end, heap);
    } else {
      Texts.check(text, from, end - from);
      readEscaped(text, from, end, heap);
    }
    return Words.finish(heap, offset);
  }

  private static void readHex(byte[] text, int from, int end, Heap heap) {
    for (int at = Ascii.skipSpaces(text, from, end);
        at < end;
        at = Ascii.skipSpaces(text, at + 2, end)) {
      int high = hexDigit(text, at, end);
      Ascii.append(heap, (char) (high << 4 | hexDigit(text, at + 1, end)));
    }
  }

  private static int hexDigit(byte[] text, int at, int end) {
    if (at == end) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "invalid hexadecimal data: odd number of digits");
    }
    if (!HexFormat.isHexDigit(text[at])) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "invalid hexadecimal digit: "
              + quote(text, at, Math.min(end, at + Texts.width(text[at]))));
    }
    return HexFormat.fromHexDigit(text[at]);
  }

  private static void readEscaped(byte[] text, int from, int end, Heap heap) {
    int at = from;
    while (at < end) {
      int value = text[at++];
      if (value == '\\' && at < end && text[at] == '\\') {
        at++;
      } else if (value == '\\') {
        value = octal(text, at, end);
        at += 3;
      }
      Ascii.append(heap, (char) value);
    }
  }

  private static int octal(byte[] text, int from, int end) {
    int value = 0;
    for (int at = from; at < from + 3; at++) {
      if (at == end || text[at] < '0' || text[at] > (at == from ? '3' : '7')) {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error("invalid input syntax for type bytea");
      }
      value = value * 8 + (text[at] - '0');
    }
    return value;
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    Ascii.append(out, "\\x");
    for (int i = 0; i < Words.length(word); i++) {
      Ascii.appendHex(out, Words.byteAt(word, heap, i));
    }
  }
}
