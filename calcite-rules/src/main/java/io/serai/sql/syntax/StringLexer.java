package io.serai.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Texts;
import java.io.ByteArrayOutputStream;

/** Reads what stands between quotes. */
final class StringLexer {
  private StringLexer() {}

  /** {@code "name"}. */
  static String name(Characters in) {
    int start = in.position();
    String name = quoted(in, "\"", "identifier", start);
    if (name.isEmpty()) {
      throw Lexer.error("zero-length delimited identifier", start);
    }
    return name;
  }

  /** {@code 'text'}. */
  static String plain(Characters in) {
    int start = in.position();
    StringBuilder text = new StringBuilder();
    do {
      text.append(quoted(in, "'", "string", start));
    } while (continues(in));
    return text.toString();
  }

  /** The rest of a string that was opened by a tag such as {@code $$}. */
  static String until(String tag, Characters in, int start) {
    int from = in.position();
    in.skipWhile(c -> c != '$' || !in.at(tag));
    String text = in.since(from);
    if (!in.accept(tag)) {
      throw Lexer.error("unterminated dollar-quoted string", start);
    }
    return text;
  }

  /** {@code E'text'}, from its first quote. Escapes give bytes, which must add up to UTF-8. */
  static String escaped(Characters in, int start) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    in.take();
    while (true) {
      int from = in.position();
      in.skipWhile(c -> c != '\'' && c != '\\');
      bytes.writeBytes(in.since(from).getBytes(UTF_8));
      if (in.accept("''")) {
        bytes.write('\'');
      } else if (in.accept("'")) {
        if (!continues(in)) {
          return decode(bytes.toByteArray(), start);
        }
        in.take();
      } else if (in.peek(1) == Characters.END) {
        throw Lexer.error("unterminated quoted string", start);
      } else {
        readEscape(in, bytes);
      }
    }
  }

  private static String quoted(Characters in, String quote, String what, int start) {
    StringBuilder text = new StringBuilder();
    in.take();
    while (true) {
      int from = in.position();
      in.skipWhile(c -> c != quote.charAt(0));
      text.append(in.since(from));
      if (!in.accept(quote)) {
        throw Lexer.error("unterminated quoted " + what, start);
      }
      if (!in.accept(quote)) {
        return text.toString();
      }
      text.append(quote);
    }
  }

  /** Two strings with a line break between them are one. */
  private static boolean continues(Characters in) {
    int end = in.position();
    in.skipBlanks();
    if (in.peek() == '\'' && in.since(end).chars().anyMatch(Characters::isLineBreak)) {
      return true;
    }
    in.moveTo(end);
    return false;
  }

  private static void readEscape(Characters in, ByteArrayOutputStream bytes) {
    if (in.at("\\u") || in.at("\\U")) {
      bytes.writeBytes(Character.toString(readCodePoint(in)).getBytes(UTF_8));
      return;
    }
    in.take();
    if (digit(in.peek(), 8) >= 0) {
      bytes.write((int) readDigits(in, 8, 3));
    } else if (in.peek() == 'x' && digit(in.peek(1), 16) >= 0) {
      in.take();
      bytes.write((int) readDigits(in, 16, 2));
    } else {
      int c = in.take();
      int control = "bfnrt".indexOf(c);
      bytes.writeBytes(
          Character.toString(control < 0 ? c : "\b\f\n\r\t".charAt(control)).getBytes(UTF_8));
    }
  }

  private static int readCodePoint(Characters in) {
    int start = in.position();
    int first = readUnicode(in);
    if (Character.getType(first) != Character.SURROGATE) {
      return first;
    }
    int second = in.at("\\u") || in.at("\\U") ? readUnicode(in) : 0;
    if (!Character.isBmpCodePoint(second)
        || !Character.isSurrogatePair((char) first, (char) second)) {
      throw Lexer.error("invalid Unicode surrogate pair", start);
    }
    return Character.toCodePoint((char) first, (char) second);
  }

  private static int readUnicode(Characters in) {
    int start = in.position();
    in.take();
    int digits = in.take() == 'u' ? 4 : 8;
    long value = readDigits(in, 16, digits);
    if (in.position() - start != digits + 2) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE
          .error("invalid Unicode escape")
          .hint("Write \\uXXXX or \\UXXXXXXXX.")
          .at(start);
    }
    if (value == 0 || value > Character.MAX_CODE_POINT) {
      throw Lexer.error("invalid Unicode escape value", start);
    }
    return (int) value;
  }

  private static long readDigits(Characters in, int radix, int most) {
    long value = 0;
    for (int i = 0; i < most && digit(in.peek(), radix) >= 0; i++) {
      value = value * radix + digit(in.take(), radix);
    }
    return value;
  }

  private static int digit(int c, int radix) {
    return c < 0x80 ? Character.digit(c, radix) : -1;
  }

  private static String decode(byte[] utf8, int start) {
    try {
      Texts.check(utf8, 0, utf8.length);
    } catch (SeraiException invalid) {
      throw invalid.state().error("invalid byte sequence for encoding \"UTF8\"").at(start);
    }
    return new String(utf8, UTF_8);
  }
}
