package io.serai.sql.function.text;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.Sql;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Digests, and bytes and numbers as text. */
public final class Encodings {
  /** SQL names this digest; nothing here relies on its strength. */
  @SuppressWarnings("deprecation")
  private static final HashFunction MD5 = Hashing.md5();

  private static final TextFormat BYTEA = TextFormat.of(Type.BYTEA, ZoneOffset.UTC);
  private static final int BASE64_LINE = 76;
  private static final Base64.Encoder BASE64 =
      Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'});

  private Encodings() {}

  @Sql({"md5(text) text", "md5(bytea) text"})
  public static long md5(long value, Heap heap, Heap out) {
    return Words.of(MD5.hashBytes(Words.toBytes(value, heap)).toString(), out);
  }

  @Sql("sha256(bytea) bytea")
  public static long sha256(long bytes, Heap heap, Heap out) {
    return Words.of(Hashing.sha256().hashBytes(Words.toBytes(bytes, heap)).asBytes(), out);
  }

  @Sql("sha224(bytea) bytea")
  public static long sha224(long bytes, Heap heap, Heap out) {
    try {
      return Words.of(MessageDigest.getInstance("SHA-224").digest(Words.toBytes(bytes, heap)), out);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Sql("sha384(bytea) bytea")
  public static long sha384(long bytes, Heap heap, Heap out) {
    return Words.of(Hashing.sha384().hashBytes(Words.toBytes(bytes, heap)).asBytes(), out);
  }

  @Sql("sha512(bytea) bytea")
  public static long sha512(long bytes, Heap heap, Heap out) {
    return Words.of(Hashing.sha512().hashBytes(Words.toBytes(bytes, heap)).asBytes(), out);
  }

  @Sql("to_hex(integer) text")
  public static long integerToHex(long value, Heap out) {
    return Words.of(Integer.toHexString((int) value), out);
  }

  @Sql("to_hex(bigint) text")
  public static long bigintToHex(long value, Heap out) {
    return Words.of(Long.toHexString(value), out);
  }

  @Sql(value = "encode(bytea, text) text", canFail = true)
  public static long encode(long value, Heap heap, long format, Heap formatHeap, Heap out) {
    byte[] bytes = Words.toBytes(value, heap);
    String name = Words.toString(format, formatHeap);
    String text =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "hex" -> HexFormat.of().formatHex(bytes);
          case "base64" -> base64(bytes);
          case "escape" -> escape(bytes);
          default -> throw unrecognized(name);
        };
    return Words.of(text, out);
  }

  @Sql(value = "decode(text, text) bytea", canFail = true)
  public static long decode(long value, Heap heap, long format, Heap formatHeap, Heap out) {
    String text = Words.toString(value, heap);
    String name = Words.toString(format, formatHeap);
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "hex" -> BYTEA.parse("\\x" + text, out);
      case "base64" -> Words.of(fromBase64(text), out);
      // An octal escape for the first byte keeps the text from being taken for hex.
      case "escape" -> Substrings.bytesFrom(BYTEA.parse("\\000" + text, out), out, 2, out);
      default -> throw unrecognized(name);
    };
  }

  private static byte[] fromBase64(String text) {
    String symbols = CharMatcher.anyOf(" \t\n\r").removeFrom(text);
    if (symbols.length() % 4 != 0) {
      throw notBase64();
    }
    try {
      return Base64.getDecoder().decode(symbols);
    } catch (IllegalArgumentException e) {
      throw notBase64().causedBy(e);
    }
  }

  private static SeraiException notBase64() {
    return SqlState.INVALID_PARAMETER_VALUE
        .error("invalid base64 sequence")
        .hint("Input data is missing padding, is truncated, or is otherwise corrupted.");
  }

  private static SeraiException unrecognized(String encoding) {
    return SqlState.INVALID_PARAMETER_VALUE.error("unrecognized encoding: \"" + encoding + '"');
  }

  /** PostgreSQL also ends the last line if whole groups fill it. */
  private static String base64(byte[] bytes) {
    boolean fillsLastLine = bytes.length > 0 && bytes.length % (BASE64_LINE / 4 * 3) == 0;
    return BASE64.encodeToString(bytes) + (fillsLastLine ? "\n" : "");
  }

  private static String escape(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte part : bytes) {
      if (part <= 0) {
        text.append("\\%03o".formatted(part));
      } else {
        text.append((char) part).append(part == '\\' ? "\\" : "");
      }
    }
    return text.toString();
  }
}
