package io.serai.warehouse.copy;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.ByteSearch;
import java.io.IOException;

/** Cuts text or CSV into lines. The first line's end says how all of them end. */
final class Lines {
  private enum Ending {
    UNKNOWN,
    LF,
    CR,
    CRLF
  }

  private final CopyInput in;
  private final CopyOptions options;
  private Ending ending = Ending.UNKNOWN;
  private long number;

  /** The current line lies at the start of the input, and its line break follows it. */
  private int length;

  private int breakLength;

  Lines(CopyInput in, CopyOptions options) {
    this.in = in;
    this.options = options;
  }

  long number() {
    return number;
  }

  int length() {
    return length;
  }

  /** Moves to the next line, unless the data has ended or that line is the marker of its end. */
  boolean next() throws IOException {
    in.start += length + breakLength;
    length = 0;
    breakLength = 0;
    if (number++ == 0) {
      skipByteOrderMark();
    }
    if (!in.has(1)) {
      return false;
    }
    int found = options.isCsv ? csvLength() : textLength();
    breakLength = in.has(found + 1) ? lineBreak(found) : 0;
    length = found;
    if (length == 2 && at(0) == '\\' && at(1) == '.') {
      in.start += length + breakLength;
      return false;
    }
    return true;
  }

  private void skipByteOrderMark() throws IOException {
    if (in.accept((byte) 0xFF, (byte) 0xFE) || in.accept((byte) 0xFE, (byte) 0xFF)) {
      throw SqlState.CHARACTER_NOT_IN_REPERTOIRE
          .error("the data is in UTF-16")
          .hint("Save or convert the file as UTF-8.");
    }
    in.accept((byte) 0xEF, (byte) 0xBB, (byte) 0xBF);
  }

  /** A backslash takes the meaning from the next byte, even from a line break. */
  private int textLength() throws IOException {
    int offset = 0;
    while (in.has(offset + 1)) {
      offset = find(offset, (byte) '\\', (byte) '\\');
      if (in.start + offset < in.limit) {
        if (at(offset) != '\\') {
          return offset;
        }
        offset += 2;
      }
    }
    return in.limit - in.start;
  }

  private int csvLength() throws IOException {
    boolean isQuoted = false;
    int offset = 0;
    while (in.has(offset + 1)) {
      offset = find(offset, options.quote, options.escape);
      if (in.start + offset == in.limit) {
        continue;
      }
      byte found = at(offset++);
      if (found == options.quote) {
        isQuoted = !isQuoted;
      } else if (found == options.escape) {
        offset += isQuoted && in.has(offset + 1) && isQuoteOrEscape(at(offset)) ? 1 : 0;
      } else if (!isQuoted) {
        return offset - 1;
      } else if (found == (ending == Ending.CR ? '\r' : '\n')) {
        number++;
      }
    }
    return offset;
  }

  private boolean isQuoteOrEscape(byte found) {
    return found == options.quote || found == options.escape;
  }

  /** The offset of the next line break or either byte, or else of the end of what has been read. */
  private int find(int offset, byte one, byte other) {
    return ByteSearch.eitherOrLineBreak(in.bytes, in.start + offset, in.limit, one, other)
        - in.start;
  }

  /** The length of the line break at an offset. */
  private int lineBreak(int offset) throws IOException {
    Ending found = Ending.LF;
    if (at(offset) == '\r') {
      boolean isPair = ending != Ending.CR && in.has(offset + 2) && at(offset + 1) == '\n';
      found = isPair ? Ending.CRLF : Ending.CR;
    }
    if (ending != Ending.UNKNOWN && found != ending) {
      throw strayBreak(found);
    }
    ending = found;
    return found == Ending.CRLF ? 2 : 1;
  }

  private SeraiException strayBreak(Ending found) {
    String what = found == Ending.LF ? "newline" : "carriage return";
    String spelling = found == Ending.LF ? "\"\\n\"" : "\"\\r\"";
    return SqlState.BAD_COPY_FILE_FORMAT
        .error((options.isCsv ? "unquoted " : "literal ") + what + " found in data")
        .detail("Earlier lines end with " + ending + ", and this one with " + found + ".")
        .hint(
            "End all lines alike. Use %s to represent %s."
                .formatted(options.isCsv ? "quoted CSV field" : spelling, what));
  }

  private byte at(int offset) {
    return in.bytes[in.start + offset];
  }
}
