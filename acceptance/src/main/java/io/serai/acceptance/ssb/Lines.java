package io.serai.acceptance.ssb;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Lines of CSV whose fields need no quotes. */
final class Lines {
  private final StringBuilder text = new StringBuilder(1 << 16);

  Lines add(int field) {
    text.append(field).append(',');
    return this;
  }

  Lines add(String field) {
    text.append(field).append(',');
    return this;
  }

  Lines flag(boolean field) {
    return add(field ? 1 : 0);
  }

  void end() {
    text.setCharAt(text.length() - 1, '\n');
  }

  InputStream stream() {
    return new ByteArrayInputStream(text.toString().getBytes(US_ASCII));
  }
}
