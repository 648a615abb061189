package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;

/** How the text of a member is quoted within the text of an array or a record. */
enum MemberQuoting {
  ELEMENT("{},"),
  FIELD("(),");

  /** Each level of nesting can double the text. */
  private static final int MAX_BYTES = 1 << 28;

  private final String punctuation;

  MemberQuoting(String punctuation) {
    this.punctuation = punctuation;
  }

  /** Puts quotes, if they are needed, around what was written from {@code start} on. */
  void apply(Heap out, int start) {
    int end = out.size();
    byte[] text = out.bytes();
    boolean needed = start == end || (this == ELEMENT && Ascii.is(text, start, end, "null"));
    int escapes = 0;
    for (int at = start; at < end; at++) {
      escapes += needsEscape(text[at]) ? 1 : 0;
      needed |= Ascii.isSpace(text[at]) || punctuation.indexOf(text[at]) >= 0;
    }
    if (!needed && escapes == 0) {
      return;
    }
    if ((long) end - start + escapes > MAX_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "the text of an array or a row is longer than 256 MB");
    }
    out.allocate(escapes + 2);
    text = out.bytes();
    int to = out.size();
    text[--to] = '"';
    for (int at = end - 1; at >= start; at--) {
      byte character = text[at];
      text[--to] = character;
      if (needsEscape(character)) {
        text[--to] = this == ELEMENT ? (byte) '\\' : character;
      }
    }
    text[start] = '"';
  }

  private static boolean needsEscape(byte character) {
    return character == '"' || character == '\\';
  }
}
