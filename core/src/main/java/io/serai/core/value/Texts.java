package io.serai.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.HexFormat;

/** What PostgreSQL takes as text: well-formed UTF-8 without NUL. */
public final class Texts {
  private Texts() {}

  public static String decode(byte[] bytes, int from, int length) {
    check(bytes, from, length);
    return new String(bytes, from, length, UTF_8);
  }

  public static void check(byte[] bytes, int from, int length) {
    int end = from + length;
    int at = from;
    while (at < end) {
      if (bytes[at] > 0) {
        at++;
        continue;
      }
      int width = Math.min(width(bytes[at]), end - at);
      if (bytes[at] == 0 || !Utf8.isWellFormed(bytes, at, width)) {
        throw invalid(bytes, at, width);
      }
      at += width;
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
