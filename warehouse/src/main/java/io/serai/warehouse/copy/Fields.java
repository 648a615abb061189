package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.ByteSearch;

/**
 * The fields of one line of text or CSV, without their quotes and escapes. One that has none is
 * left where it lies.
 */
final class Fields {
  /** What each of these stands for after a backslash is at its place among the controls. */
  static final String LETTERS = "bfnrtv";

  static final String CONTROLS = "\b\f\n\r\t\u000B";

  private final CopyOptions options;

  /** Where each field lies in its bytes. One more than are wanted shows that there are more. */
  private final int[] starts;

  private final int[] ends;
  private final boolean[] isNull;
  private final boolean[] isCopied;
  private final byte special;
  private final Heap copies = new Heap();
  private byte[] whole = {};
  private int count;

  Fields(CopyOptions options, int wanted) {
    this.options = options;
    this.starts = new int[wanted + 1];
    this.ends = new int[wanted + 1];
    this.isNull = new boolean[wanted + 1];
    this.isCopied = new boolean[wanted + 1];
    this.special = options.isCsv ? options.quote : (byte) '\\';
  }

  void split(byte[] line, int from, int end) {
    whole = line;
    copies.truncate(0);
    int field = 0;
    for (int at = from; at <= end && field < ends.length; at++, field++) {
      int first = at;
      at = ByteSearch.either(line, at, end, options.delimiter, special);
      isCopied[field] = at < end && line[at] == special;
      if (isCopied[field]) {
        starts[field] = copies.size();
        at = copyField(line, first, end);
        ends[field] = copies.size();
      } else {
        starts[field] = first;
        ends[field] = at;
      }
      isNull[field] = options.isNullText(line, first, at);
    }
    count = field;
  }

  int count() {
    return count;
  }

  byte[] bytes(int field) {
    return isCopied[field] ? copies.bytes() : whole;
  }

  int start(int field) {
    return starts[field];
  }

  int end(int field) {
    return ends[field];
  }

  /** Whether the field was written as the text for NULL, and without quotes. */
  boolean isNull(int field) {
    return isNull[field];
  }

  String text(int field) {
    return new String(bytes(field), start(field), end(field) - start(field), UTF_8);
  }

  /** Quotes may open and close anywhere in a field. */
  private int copyField(byte[] line, int from, int end) {
    int at = copyUntil(line, from, end, options.delimiter, special);
    while (at < end && line[at] == special) {
      at = options.isCsv ? quoted(line, at + 1, end) : unescape(line, at + 1, end);
      at = copyUntil(line, at, end, options.delimiter, special);
    }
    return at;
  }

  /** Takes what follows a backslash. */
  private int unescape(byte[] line, int at, int end) {
    if (at == end) {
      return at;
    }
    byte first = line[at];
    if (first == '.') {
      throw SqlState.BAD_COPY_FILE_FORMAT.error("end-of-copy marker is not alone on its line");
    }
    if (Character.digit(first, 8) >= 0) {
      return number(line, at, Math.min(end, at + 3), 8);
    }
    if (first == 'x' && at + 1 < end && Character.digit(line[at + 1], 16) >= 0) {
      return number(line, at + 1, Math.min(end, at + 3), 16);
    }
    int letter = LETTERS.indexOf(first);
    put(letter < 0 ? first : (byte) CONTROLS.charAt(letter));
    return at + 1;
  }

  private int number(byte[] line, int from, int end, int radix) {
    int value = 0;
    int at = from;
    for (; at < end && Character.digit(line[at], radix) >= 0; at++) {
      value = value * radix + Character.digit(line[at], radix);
    }
    put((byte) value);
    return at;
  }

  private int quoted(byte[] line, int from, int end) {
    int at = from;
    while (true) {
      at = copyUntil(line, at, end, options.quote, options.escape);
      if (at == end) {
        throw SqlState.BAD_COPY_FILE_FORMAT.error("unterminated CSV quoted field");
      }
      byte found = line[at++];
      if (found == options.escape
          && at < end
          && (line[at] == options.quote || line[at] == options.escape)) {
        put(line[at++]);
      } else if (found == options.quote) {
        return at;
      } else {
        put(found);
      }
    }
  }

  private int copyUntil(byte[] line, int from, int end, byte one, byte other) {
    int at = ByteSearch.either(line, from, end, one, other);
    copies.append(line, from, at);
    return at;
  }

  private void put(byte value) {
    int at = copies.allocate(1);
    copies.bytes()[at] = value;
  }
}
