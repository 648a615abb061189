package io.serai.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Enums;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Texts;
import io.serai.sql.function.Sql;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Locale;

/** Text in other encodings, and in Unicode's normal forms. */
public final class Charsets {
  private Charsets() {}

  @Sql(value = "convert_from(bytea, name) text", canFail = true)
  public static long decode(long value, Heap heap, long encoding, Heap encodingHeap, Heap out) {
    byte[] bytes = Words.toBytes(value, heap);
    Charset charset = named(Words.toString(encoding, encodingHeap));
    try {
      byte[] utf8 =
          charset.equals(UTF_8)
              ? bytes
              : charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().getBytes(UTF_8);
      Texts.check(utf8, 0, utf8.length);
      return Words.of(utf8, out);
    } catch (CharacterCodingException e) {
      throw untranslatable(charset, UTF_8).causedBy(e);
    }
  }

  @Sql(value = "convert_to(text, name) bytea", canFail = true)
  public static long encode(long text, Heap heap, long encoding, Heap encodingHeap, Heap out) {
    Charset charset = named(Words.toString(encoding, encodingHeap));
    try {
      ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(Words.toString(text, heap)));
      byte[] exact = new byte[bytes.remaining()];
      bytes.get(exact);
      return Words.of(exact, out);
    } catch (CharacterCodingException e) {
      throw untranslatable(UTF_8, charset).causedBy(e);
    }
  }

  @Sql(value = "convert(bytea, name, name) bytea", canFail = true)
  public static long convert(
      long bytes, Heap heap, long from, Heap fromHeap, long to, Heap toHeap, Heap out) {
    named(Words.toString(to, toHeap));
    return encode(decode(bytes, heap, from, fromHeap, out), out, to, toHeap, out);
  }

  @Sql(value = "length(bytea, name) integer", canFail = true)
  public static long length(long bytes, Heap heap, long encoding, Heap encodingHeap, Heap scratch) {
    return CodePoints.count(decode(bytes, heap, encoding, encodingHeap, scratch), scratch);
  }

  @Sql(value = "normalize(text, text) text", defaults = "NFC", canFail = true)
  public static long normalize(long text, Heap heap, long form, Heap formHeap, Heap out) {
    return Words.of(Normalizer.normalize(Words.toString(text, heap), form(form, formHeap)), out);
  }

  @Sql(value = "is_normalized(text, text) boolean", defaults = "NFC", canFail = true)
  public static boolean isNormalized(long text, Heap heap, long form, Heap formHeap) {
    return Normalizer.isNormalized(Words.toString(text, heap), form(form, formHeap));
  }

  private static Normalizer.Form form(long form, Heap heap) {
    String name = Words.toString(form, heap);
    return Enums.getIfPresent(Normalizer.Form.class, name.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () -> SqlState.INVALID_PARAMETER_VALUE.error("invalid normalization form: " + name));
  }

  private static Charset named(String name) {
    return Texts.encoding(name)
        .orElseThrow(
            () -> SqlState.INVALID_PARAMETER_VALUE.error("invalid encoding name \"" + name + '"'));
  }

  private static SeraiException untranslatable(Charset from, Charset to) {
    return SqlState.UNTRANSLATABLE_CHARACTER.error(
        "a character in " + from + " has no equivalent in " + to);
  }
}
