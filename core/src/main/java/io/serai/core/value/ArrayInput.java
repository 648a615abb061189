package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.Arrays;

/** Reads the text of arrays of one type, one at a time. */
final class ArrayInput {
  private static final int END = -1;
  private static final int UNKNOWN = -1;
  private static final byte[] NO_TEXT = {};

  private final TextFormat element;
  private final CompositeBuilder builder;
  private final ArrayShape declared = new ArrayShape();
  private final ArrayShape found = new ArrayShape();
  private final int[] lengths = new int[ArrayShape.MAX_RANK];
  private final Heap unquoted = new Heap();
  private final Heap parsed = new Heap();

  private byte[] text = NO_TEXT;
  private int start;
  private int at;
  private int end;
  private int rank;

  ArrayInput(Type type, TextFormat element) {
    this.element = element;
    this.builder = new CompositeBuilder(type);
  }

  long read(byte[] source, int from, int to, Heap out) {
    text = source;
    start = from;
    at = from;
    end = to;
    rank = UNKNOWN;
    Arrays.fill(lengths, UNKNOWN);
    builder.start();
    readBounds();
    if (next() != '{') {
      throw malformed("Array value must start with \"{\" or dimension information.");
    }
    readBraces(0);
    if (next() != END) {
      throw malformed("Junk after closing right brace.");
    }
    return builder.finish(shape(), out);
  }

  private void readBounds() {
    declared.clear();
    while (accept('[')) {
      int first = readBound();
      boolean both = accept(':');
      int lower = both ? first : 1;
      int upper = both ? readBound() : first;
      if (!accept(']')) {
        throw malformed("Missing \"]\" after array dimensions.");
      }
      if (upper < lower) {
        throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("upper bound cannot be less than lower bound");
      }
      declared.add((int) Math.min(Integer.MAX_VALUE, (long) upper - lower + 1), lower);
    }
    if (declared.rank() > 0 && !accept('=')) {
      throw malformed("Missing \"=\" after array dimensions.");
    }
  }

  private int readBound() {
    int digits = Ascii.skipSign(text, at, end);
    int after = Ascii.skipDigits(text, digits, end);
    if (after == digits) {
      throw malformed("Missing array dimension value.");
    }
    long magnitude = 0;
    for (int i = digits; i < after; i++) {
      magnitude = Math.min(1L << Integer.SIZE, 10 * magnitude + text[i] - '0');
    }
    long bound = text[at] == '-' ? -magnitude : magnitude;
    if (bound != (int) bound) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("array bound is out of integer range");
    }
    at = after;
    return (int) bound;
  }

  private void readBraces(int dimension) {
    ArrayShape.checkRank(dimension + 1);
    at++;
    int length = 0;
    if (dimension > 0 || !accept('}')) {
      do {
        readItem(dimension);
        length++;
      } while (accept(','));
      if (!accept('}')) {
        throw unexpected();
      }
    }
    if (lengths[dimension] != UNKNOWN && lengths[dimension] != length) {
      throw ragged();
    }
    lengths[dimension] = length;
  }

  private void readItem(int dimension) {
    if (next() == '{') {
      readBraces(dimension + 1);
      return;
    }
    if (rank != UNKNOWN && rank != dimension + 1) {
      throw ragged();
    }
    rank = dimension + 1;
    unquoted.truncate(0);
    boolean literal = accept('"') ? readQuoted() : readBare();
    if (!literal && Ascii.is(unquoted.bytes(), 0, unquoted.size(), "null")) {
      builder.addNull();
    } else {
      parsed.truncate(0);
      builder.add(element.parse(unquoted.bytes(), 0, unquoted.size(), parsed), parsed);
    }
  }

  /** Returns true, since a quoted element is never NULL. */
  private boolean readQuoted() {
    while (current() != '"') {
      takeCharacter();
    }
    at++;
    return true;
  }

  /** Returns whether the element has an escape. Spaces after it do not count. */
  private boolean readBare() {
    boolean escaped = false;
    int kept = 0;
    for (int character = current(); character != ',' && character != '}'; character = current()) {
      if (character == '"' || character == '{') {
        throw unexpected();
      }
      escaped |= character == '\\';
      takeCharacter();
      kept = Ascii.isSpace(character) ? kept : unquoted.size();
    }
    if (kept == 0) {
      throw unexpected();
    }
    unquoted.truncate(kept);
    return escaped;
  }

  private void takeCharacter() {
    at += current() == '\\' ? 1 : 0;
    if (current() == END) {
      throw unexpected();
    }
    Ascii.append(unquoted, (char) text[at++]);
  }

  private ArrayShape shape() {
    found.clear();
    for (int i = 0; i < rank; i++) {
      found.add(lengths[i], 1);
    }
    if (found.size() != builder.count()) {
      throw ragged();
    }
    if (declared.rank() == 0) {
      return found;
    }
    for (int i = 0; i < declared.rank(); i++) {
      if (declared.rank() != rank || declared.length(i) != lengths[i]) {
        throw malformed("Specified array dimensions do not match array contents.");
      }
    }
    return declared;
  }

  private int current() {
    return at < end ? text[at] & 0xFF : END;
  }

  private int next() {
    at = Ascii.skipSpaces(text, at, end);
    return current();
  }

  private boolean accept(char character) {
    boolean there = next() == character;
    at += there ? 1 : 0;
    return there;
  }

  private SeraiException unexpected() {
    return malformed(current() == END ? "Unexpected end of input." : "Unexpected character.");
  }

  private SeraiException ragged() {
    return malformed("Multidimensional arrays must have sub-arrays with matching dimensions.");
  }

  private SeraiException malformed(String detail) {
    return SqlState.INVALID_TEXT_REPRESENTATION
        .error("malformed array literal: " + TextFormat.quote(text, start, end))
        .detail(detail);
  }
}
