package io.serai.routes.postgres;

import io.serai.core.value.ByteSearch;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/** Where the cells of one row lie in a message. One instance is used for row after row. */
final class Tuple {
  private static final int MAX_COLUMNS = 1664;
  private static final int NULL = -1;
  private static final int UNCHANGED = -2;

  private final int[] offsets = new int[MAX_COLUMNS];
  private final int[] lengths = new int[MAX_COLUMNS];
  private byte[] bytes = {};
  private int width;

  byte[] bytes() {
    return bytes;
  }

  int offset(int cell) {
    return offsets[cell];
  }

  int length(int cell) {
    return lengths[cell];
  }

  boolean isNull(int cell) {
    return lengths[cell] == NULL;
  }

  /** Whether the cell is stored out of line, and was left out because an update left it alone. */
  boolean isUnchanged(int cell) {
    return lengths[cell] == UNCHANGED;
  }

  /** Becomes pgoutput's TupleData that starts at {@code start}, and returns where that ends. */
  int readMessage(byte[] message, int start) {
    bytes = message;
    width = Wire.int16(message, start);
    int at = start + Short.BYTES;
    for (int cell = 0; cell < width; cell++) {
      byte kind = message[at++];
      if (kind == 't') {
        lengths[cell] = Wire.int32(message, at);
        offsets[cell] = at + Integer.BYTES;
        at = offsets[cell] + lengths[cell];
      } else {
        lengths[cell] = kind == 'u' ? UNCHANGED : NULL;
      }
    }
    return at;
  }

  /** Becomes a line of COPY's text format, whose escapes are undone in place. */
  void readCopyLine(byte[] line) {
    bytes = line;
    width = 0;
    for (int at = 0; at < line.length; at++) {
      int start = at;
      if (line[at] == '\\' && line[at + 1] == 'N') {
        lengths[width++] = NULL;
        at += 2;
        continue;
      }
      at = ByteSearch.either(line, at, line.length - 1, (byte) '\t', (byte) '\\');
      int end = at;
      for (; line[at] != '\t' && line[at] != '\n'; at++) {
        line[end++] = line[at] == '\\' ? unescape(line[++at]) : line[at];
      }
      offsets[width] = start;
      lengths[width++] = end - start;
    }
  }

  /** Becomes a row whose cells were received one by one. */
  void readCells(byte[][] cells) {
    width = cells.length;
    int end = 0;
    for (int cell = 0; cell < width; cell++) {
      byte[] text = cells[cell];
      offsets[cell] = end;
      lengths[cell] = text == null ? NULL : text.length;
      if (text != null) {
        bytes = ByteArrays.grow(bytes, end + text.length);
        System.arraycopy(text, 0, bytes, end, text.length);
        end += text.length;
      }
    }
  }

  /** Takes the unchanged cells from the old row of the same message, where that has them. */
  void completeFrom(Tuple old) {
    for (int cell = 0; cell < width; cell++) {
      if (lengths[cell] == UNCHANGED && old.lengths[cell] >= 0) {
        offsets[cell] = old.offsets[cell];
        lengths[cell] = old.lengths[cell];
      }
    }
  }

  /** Whether both rows give a value for the cell, and the same one. */
  boolean agrees(Tuple other, int cell) {
    int from = offsets[cell];
    int otherFrom = other.offsets[cell];
    int length = lengths[cell];
    return length >= 0
        && length == other.lengths[cell]
        && Arrays.equals(bytes, from, from + length, other.bytes, otherFrom, otherFrom + length);
  }

  private static byte unescape(byte escaped) {
    return switch (escaped) {
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'v' -> 0x0B;
      default -> escaped;
    };
  }
}
