package io.serai.server.protocol;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.TextFormat;
import io.serai.core.value.ValueFormat;
import java.time.ZoneId;
import java.util.Arrays;

/** A client's choice of text or binary: none for all text, one for all values, or one for each. */
final class Formats {
  static final Formats ALL_TEXT = new Formats(new int[0]);

  private static final int TEXT = 0;
  private static final int BINARY = 1;
  static final Formats ALL_BINARY = new Formats(new int[] {BINARY});

  private final int[] codes;

  private Formats(int[] codes) {
    this.codes = codes;
  }

  static Formats read(Message message) {
    int[] codes = new int[message.unsignedShort()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = message.unsignedShort();
      if (codes[i] != TEXT && codes[i] != BINARY) {
        throw SqlState.INVALID_PARAMETER_VALUE.error("unsupported format code: " + codes[i]);
      }
    }
    return new Formats(codes);
  }

  boolean isLike(Formats other) {
    return Arrays.equals(codes, other.codes);
  }

  void checkCovers(int count, String what) {
    if (codes.length > 1 && codes.length != count) {
      throw Message.malformed(
          "bind message has " + codes.length + " formats for " + count + " " + what);
    }
  }

  int code(int index) {
    return codes.length == 0 ? TEXT : codes[codes.length == 1 ? 0 : index];
  }

  boolean isBinary(int index) {
    return code(index) == BINARY;
  }

  ValueFormat of(int index, Type type, ZoneId zone) {
    return isBinary(index) ? BinaryFormat.of(type) : TextFormat.of(type, zone);
  }
}
