package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;

/** The scalar types of PostgreSQL's own catalog. */
final class CatalogText extends TextFormat {
  private static final int MAX_NAME_BYTES = 63;
  private static final int OCTAL_ESCAPE_BYTES = 4;

  private final IntegerText number;

  CatalogText(Type type) {
    super(type);
    number = new IntegerText(Type.OID);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    return switch (type.kind()) {
      case OID -> readOid(text, from, end, heap);
      case NAME -> readName(text, from, end, heap);
      case BYTE_CHAR -> readByte(text, from, end);
      default -> ObjectIds.unnamed(readObjectId(text, from, end, heap), heap);
    };
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    switch (type.kind()) {
      case OID -> Ascii.appendInteger(out, word);
      case NAME -> Words.append(word, heap, out);
      case BYTE_CHAR -> {
        if (word > Byte.MAX_VALUE) {
          Ascii.append(out, "\\" + Long.toOctalString(word));
        } else if (word > 0) {
          Ascii.append(out, (char) word);
        }
      }
      default -> ObjectIds.print(word, heap, out);
    }
  }

  /** A negative integer stands for the unsigned number with its bits. */
  private long readOid(byte[] text, int from, int end, Heap heap) {
    long value = number.read(text, from, end, heap);
    if (value < Integer.MIN_VALUE || value > ObjectIds.MAX) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
          "value " + quote(text, from, end) + " is out of range for type oid");
    }
    return value & ObjectIds.MAX;
  }

  private long readObjectId(byte[] text, int from, int end, Heap heap) {
    if (Ascii.is(text, from, end, "-")) {
      return 0;
    }
    if (from == end || Ascii.skipDigits(text, from, end) < end) {
      throw SeraiException.unsupported("looking up a " + type + " by its name here");
    }
    return readOid(text, from, end, heap);
  }

  private static long readName(byte[] text, int from, int end, Heap heap) {
    Texts.check(text, from, end - from);
    int kept = from;
    while (kept < end && kept - from + Texts.width(text[kept]) <= MAX_NAME_BYTES) {
      kept += Texts.width(text[kept]);
    }
    return Words.of(text, from, kept - from, heap);
  }

  private static long readByte(byte[] text, int from, int end) {
    if (end - from != OCTAL_ESCAPE_BYTES || text[from] != '\\') {
      return from == end ? 0 : text[from] & 0xFF;
    }
    int code = 0;
    for (int at = from + 1; at < end; at++) {
      int digit = Character.digit(text[at], 8);
      if (digit < 0) {
        return '\\';
      }
      code = code << 3 | digit;
    }
    return code & 0xFF;
  }
}
