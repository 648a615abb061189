package io.serai.sql.function.json;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.function.text.CodePoints;
import io.serai.sql.function.text.Slices;
import java.util.HexFormat;

/** JSON's strings, read and written as bytes. */
final class Strings {
  private static final String ESCAPED = "\"\\\b\f\n\r\t/";
  private static final String ESCAPES = "\"\\bfnrt/";
  private static final int UNICODE_ESCAPE = "\\u0000".length();

  private Strings() {}

  /** The position after the string that starts at a quote. */
  static int end(byte[] json, int quote) {
    int at = quote + 1;
    while (json[at] != '"') {
      at += json[at] == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  /** How a byte outside strings changes the depth of nesting. */
  static int nesting(byte symbol) {
    return symbol == '{' || symbol == '[' ? 1 : symbol == '}' || symbol == ']' ? -1 : 0;
  }

  static void quote(long text, Heap heap, Heap out) {
    Slices.append('"', out);
    int copied = 0;
    for (int at = 0, length = Words.length(text); at < length; at++) {
      byte next = Words.byteAt(text, heap, at);
      if (next == '"' || next == '\\' || (next >= 0 && next < ' ')) {
        Slices.append(text, heap, copied, at, out);
        escape(next, out);
        copied = at + 1;
      }
    }
    Slices.append(text, heap, copied, Words.length(text), out);
    Slices.append('"', out);
  }

  /** Appends what lies between the quotes. False if an escape stands for what no text may hold. */
  static boolean unescape(byte[] json, int from, int end, Heap out) {
    int at = from;
    while (at < end) {
      int plain = at;
      while (at < end && json[at] != '\\') {
        at++;
      }
      int target = out.allocate(at - plain);
      System.arraycopy(json, plain, out.bytes(), target, at - plain);
      if (at < end && json[at + 1] != 'u') {
        Slices.append(ESCAPED.charAt(ESCAPES.indexOf(json[at + 1])), out);
        at += 2;
      } else if (at < end) {
        int point = codePoint(json, at);
        if (point == 0 || Character.getType(point) == Character.SURROGATE) {
          return false;
        }
        CodePoints.append(point, out);
        at += UNICODE_ESCAPE * Character.charCount(point);
      }
    }
    return true;
  }

  static SeraiException notText(String string) {
    return string.contains("\\u0000")
        ? SqlState.UNTRANSLATABLE_CHARACTER
            .error("unsupported Unicode escape sequence")
            .detail("\\u0000 cannot be converted to text.")
        : SqlState.INVALID_TEXT_REPRESENTATION
            .error("invalid input syntax for type json")
            .detail("Unicode surrogates must come in pairs.");
  }

  private static void escape(byte special, Heap out) {
    int known = ESCAPED.indexOf(special);
    Slices.append('\\', out);
    if (known >= 0) {
      Slices.append(ESCAPES.charAt(known), out);
    } else {
      Slices.append("u00", out);
      Slices.append(HexFormat.of().toHighHexDigit(special), out);
      Slices.append(HexFormat.of().toLowHexDigit(special), out);
    }
  }

  private static int codePoint(byte[] json, int escape) {
    char first = unit(json, escape);
    int next = escape + UNICODE_ESCAPE;
    char second = json[next] == '\\' && json[next + 1] == 'u' ? unit(json, next) : 0;
    return Character.isSurrogatePair(first, second) ? Character.toCodePoint(first, second) : first;
  }

  private static char unit(byte[] json, int escape) {
    int unit = 0;
    for (int at = escape + 2; at < escape + UNICODE_ESCAPE; at++) {
      unit = unit << 4 | HexFormat.fromHexDigit(json[at]);
    }
    return (char) unit;
  }
}
