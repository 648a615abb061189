package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.error.SqlState;

/** The fields of one line of text or CSV, without their quotes and escapes. */
final class Fields {
  /** What each of these stands for after a backslash is at its place among the controls. */
  static final String LETTERS = "bfnrtv";

  static final String CONTROLS = "\b\f\n\r\t\u000B";

  private final CopyOptions options;

  /** Where each field ends among the bytes. One more than are wanted shows that there are more. */
  private final int[] ends;

  private final boolean[] isNull;
  private byte[] bytes = new byte[0];
  private int size;
  private int count;

  Fields(CopyOptions options, int wanted) {
    this.options = options;
    this.ends = new int[wanted + 1];
    this.isNull = new boolean[wanted + 1];
  }

  void split(byte[] line, int from, int end) {
    if (bytes.length < end - from) {
      bytes = new byte[Math.max(end - from, 2 * bytes.length)];
    }
    size = 0;
    count = 0;
    for (int at = from; at <= end && count < ends.length; at++) {
      int first = at;
      at = options.isCsv ? csvField(line, at, end) : textField(line, at, end);
      isNull[count] = options.isNullText(line, first, at);
      ends[count++] = size;
    }
  }

  int count() {
    return count;
  }

  byte[] bytes() {
    return bytes;
  }

  int start(int field) {
    return field == 0 ? 0 : ends[field - 1];
  }

  int end(int field) {
    return ends[field];
  }

  /** Whether the field was written as the text for NULL, and without quotes. */
  boolean isNull(int field) {
    return isNull[field];
  }

  String text(int field) {
    return new String(bytes, start(field), end(field) - start(field), UTF_8);
  }

  private int textField(byte[] line, int from, int end) {
    int at = copyUntil(line, from, end, options.delimiter, (byte) '\\');
    while (at < end && line[at] == '\\') {
      at = copyUntil(line, unescape(line, at + 1, end), end, options.delimiter, (byte) '\\');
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
    bytes[size++] = letter < 0 ? first : (byte) CONTROLS.charAt(letter);
    return at + 1;
  }

  private int number(byte[] line, int from, int end, int radix) {
    int value = 0;
    int at = from;
    for (; at < end && Character.digit(line[at], radix) >= 0; at++) {
      value = value * radix + Character.digit(line[at], radix);
    }
    bytes[size++] = (byte) value;
    return at;
  }

  /** Quotes may open and close anywhere in a field. */
  private int csvField(byte[] line, int from, int end) {
    int at = copyUntil(line, from, end, options.delimiter, options.quote);
    while (at < end && line[at] == options.quote) {
      at = copyUntil(line, quoted(line, at + 1, end), end, options.delimiter, options.quote);
    }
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
        bytes[size++] = line[at++];
      } else if (found == options.quote) {
        return at;
      } else {
        bytes[size++] = found;
      }
    }
  }

  private int copyUntil(byte[] line, int from, int end, byte one, byte other) {
    byte[] out = bytes;
    int filled = size;
    int at = from;
    for (; at < end && line[at] != one && line[at] != other; at++) {
      out[filled++] = line[at];
    }
    size = filled;
    return at;
  }
}
