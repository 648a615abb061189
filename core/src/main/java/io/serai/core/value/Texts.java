package io.serai.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What PostgreSQL takes as text: well-formed UTF-8 without NUL. */
public final class Texts {
  /** Java's names for those that it does not know by PostgreSQL's. */
  private static final Map<String, String> SPELLINGS =
      Map.of("UNICODE", "UTF-8", "SQL_ASCII", "UTF-8", "KOI8R", "KOI8-R", "KOI8U", "KOI8-U");

  private Texts() {}

  /** The encoding that PostgreSQL knows by a name. */
  public static Optional<Charset> encoding(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    try {
      // Values are converted one by one, which suits no encoding with a byte order mark.
      return Optional.of(
              Charset.forName(
                  SPELLINGS.getOrDefault(upper, upper.replaceFirst("^WIN(?=\\d)", "CP"))))
          .filter(charset -> charset.canEncode() && "\n".getBytes(charset).length == 1);
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  public static String decode(byte[] bytes, int from, int length) {
    check(bytes, from, length);
    return new String(bytes, from, length, UTF_8);
  }

  public static void check(byte[] bytes, int from, int length) {
    int end = from + length;
    int at = ByteSearch.nulOrNotAscii(bytes, from, end);
    while (at < end) {
      int width = Math.min(width(bytes[at]), end - at);
      if (bytes[at] == 0 || !Utf8.isWellFormed(bytes, at, width)) {
        throw invalid(bytes, at, width);
      }
      at = ByteSearch.nulOrNotAscii(bytes, at + width, end);
    }
  }

  /** The bytes in the character that starts with {@code first}. */
  public static int width(byte first) {
    int leadingOnes = Integer.numberOfLeadingZeros(~first & 0xFF) - 24;
    return leadingOnes >= 2 && leadingOnes <= 4 ? leadingOnes : 1;
  }

  private static SeraiException invalid(byte[] bytes, int at, int width) {
    String hex = HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes, at, at + width);
    return SqlState.CHARACTER_NOT_IN_REPERTOIRE.error(
        "invalid byte sequence for encoding \"UTF8\": " + hex);
  }
}
