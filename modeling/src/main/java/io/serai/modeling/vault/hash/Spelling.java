package io.serai.modeling.vault.hash;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Texts;
import io.serai.sql.function.text.CodePoints;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** Writes the text that a convention hashes for each row of some columns. */
final class Spelling {
  /** Their text is ASCII, is never empty, and has nothing to trim. */
  private static final Set<Kind> PLAIN =
      EnumSet.of(Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.NUMERIC, Kind.DATE, Kind.TIMESTAMP);

  private final Rules rules;
  private final Column[] columns;
  private final TextFormat[] formats;
  private final boolean[] isPlain;
  private final Heap value = new Heap();

  Spelling(Rules rules, Column[] columns) {
    this.rules = rules;
    this.columns = columns;
    this.formats = formatsOf(columns);
    this.isPlain = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      isPlain[i] = !rules.quotes() && PLAIN.contains(columns[i].type().kind());
    }
  }

  static TextFormat[] formatsOf(Column[] columns) {
    TextFormat[] formats = new TextFormat[columns.length];
    Arrays.setAll(formats, i -> TextFormat.of(columns[i].type(), ZoneOffset.UTC));
    return formats;
  }

  static void append(String ascii, Heap out) {
    int at = out.allocate(ascii.length());
    for (int i = 0; i < ascii.length(); i++) {
      out.bytes()[at + i] = (byte) ascii.charAt(i);
    }
  }

  /** Appends a row's text, and tells whether any of its values counts as more than NULL. */
  boolean write(int row, Heap out) {
    boolean hasValue = false;
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        append(Rules.SEPARATOR, out);
      }
      if (columns[i].isNull(row) || !writeValue(i, row, out)) {
        append(Rules.NULL, out);
      } else {
        hasValue = true;
      }
    }
    return hasValue;
  }

  private boolean writeValue(int column, int row, Heap out) {
    long word = columns[column].word(row);
    if (isPlain[column]) {
      int start = out.size();
      formats[column].print(word, columns[column].heap(), out);
      // Only NaN and the infinities have letters in lower case, and they end in a letter.
      if (out.bytes()[out.size() - 1] > '9') {
        copy(out.bytes(), start, out.size(), start, out);
      }
      return true;
    }
    if (columns[column].type().kind().isText() && Words.inHeap(word)) {
      int from = Words.offset(word);
      return writeText(columns[column].heap().bytes(), from, from + Words.length(word), out);
    }
    value.truncate(0);
    Hasher.castToText(columns[column], row, formats[column], value);
    return writeText(value.bytes(), 0, value.size(), out);
  }

  private boolean writeText(byte[] text, int start, int end, Heap out) {
    int from = start;
    int to = end;
    while (from < to && text[from] == ' ') {
      from++;
    }
    while (from < to && text[to - 1] == ' ') {
      to--;
    }
    if (rules.quotes()) {
      quote(text, from, to, out);
      return true;
    }
    copy(text, from, to, out);
    return from < to;
  }

  private void quote(byte[] text, int from, int to, Heap out) {
    append("\"", out);
    int copied = from;
    for (int at = from; at < to; at++) {
      if (text[at] < ' ' && Rules.CONTROL_CHARACTERS.indexOf(text[at]) >= 0) {
        copy(text, copied, at, out);
        copied = at + 1;
      }
      for (int i = 0; at >= copied && i < Rules.ESCAPES.size(); i++) {
        Rules.Escape escape = Rules.ESCAPES.get(i);
        if (startsWith(text, at, to, escape.sought())) {
          copy(text, copied, at, out);
          int start = out.size();
          append(escape.replacement(), out);
          copy(out.bytes(), start, out.size(), start, out);
          copied = at + escape.sought().length();
        }
      }
    }
    copy(text, copied, to, out);
    append("\"", out);
  }

  private static boolean startsWith(byte[] text, int at, int to, String ascii) {
    boolean matches = at + ascii.length() <= to;
    for (int i = 0; matches && i < ascii.length(); i++) {
      matches = text[at + i] == ascii.charAt(i);
    }
    return matches;
  }

  private void copy(byte[] text, int from, int to, Heap out) {
    int start = out.allocate(to - from);
    if (!copy(text, from, to, start, out)) {
      out.truncate(start);
      for (int at = from; at < to; at += Texts.width(text[at])) {
        CodePoints.append(Character.toUpperCase(CodePoints.at(text, at)), out);
      }
    }
  }

  /** Copies in the rules' case to a place in the heap. False if that takes more than ASCII. */
  private boolean copy(byte[] text, int from, int to, int place, Heap out) {
    byte[] bytes = out.bytes();
    if (!rules.upperCase()) {
      System.arraycopy(text, from, bytes, place, to - from);
      return true;
    }
    int bits = 0;
    for (int i = 0; i < to - from; i++) {
      int character = text[from + i];
      int letter = character - 'a';
      bits |= character;
      bytes[place + i] = (byte) (character ^ ((~letter & (letter - 26)) >> 31 & ('a' ^ 'A')));
    }
    return bits >= 0;
  }
}
