package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharSource;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** The ENCODING of a COPY. */
final class Encodings {
  private Encodings() {}

  static Charset named(String name) {
    return Texts.encoding(name).orElseThrow(Encodings::invalid);
  }

  /** The same text in UTF-8. Reading it throws if the stream is not in its encoding. */
  static InputStream toUtf8(InputStream in, Charset encoding) throws IOException {
    if (encoding.equals(UTF_8)) {
      return in;
    }
    CharSource text =
        new CharSource() {
          @Override
          public Reader openStream() {
            return new InputStreamReader(in, encoding.newDecoder());
          }
        };
    return text.asByteSource(UTF_8).openStream();
  }

  /** Converts the UTF-8 at the end of a buffer, from an offset on. */
  static void fromUtf8(Heap out, int from, CharsetEncoder encoder) {
    try {
      ByteBuffer bytes =
          encoder.encode(UTF_8.decode(ByteBuffer.wrap(out.bytes(), from, out.size() - from)));
      out.truncate(from);
      int at = out.allocate(bytes.remaining());
      bytes.get(out.bytes(), at, bytes.remaining());
    } catch (CharacterCodingException e) {
      throw SqlState.UNTRANSLATABLE_CHARACTER
          .error("a character has no equivalent in encoding \"" + encoder.charset() + "\"")
          .causedBy(e);
    }
  }

  private static SeraiException invalid() {
    return SqlState.INVALID_PARAMETER_VALUE
        .error("argument to option \"encoding\" must be a valid encoding name")
        .hint("Some are UTF8, LATIN1 and WIN1252. Convert a UTF-16 file to UTF-8 first.");
  }
}
