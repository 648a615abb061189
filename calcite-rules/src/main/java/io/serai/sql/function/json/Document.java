package io.serai.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Routine;
import java.util.Arrays;

/**
 * Walks the text of a {@code json} or {@code jsonb} value in place. The text is known to be valid.
 * A value or a key within it is named by the position of its first byte.
 */
public final class Document {
  static final int NONE = -1;

  private final boolean keysAreUnique;
  private final Heap inline = new Heap();
  private final Heap room = new Heap();
  private byte[] bytes = inline.bytes();
  private int limit;

  /** For the type of a call's first operand. */
  public Document(CallSite site) {
    keysAreUnique = site.operand(0).type().kind() == Kind.JSONB;
  }

  boolean isJsonb() {
    return keysAreUnique;
  }

  /** Returns the root. */
  int load(long json, Heap heap) {
    int start = 0;
    if (Words.inHeap(json)) {
      bytes = heap.bytes();
      start = Words.offset(json);
    } else {
      inline.truncate(0);
      Words.append(json, heap, inline);
      bytes = inline.bytes();
    }
    limit = start + Words.length(json);
    return skipSpace(start);
  }

  Sort sort(int value) {
    return Sort.of(bytes[value]);
  }

  /** The first element of an array or key of an object, or {@link #NONE}. */
  int first(int container) {
    int at = skipSpace(container + 1);
    return bytes[at] == ']' || bytes[at] == '}' ? NONE : at;
  }

  /** The element or key that follows a value in its container, or {@link #NONE}. */
  int next(int value) {
    int at = skipSpace(end(value));
    return bytes[at] == ',' ? skipSpace(at + 1) : NONE;
  }

  int valueOf(int key) {
    return skipSpace(skipSpace(endOfString(key)) + 1);
  }

  int nextKey(int key) {
    return next(valueOf(key));
  }

  /** The last value under a key; {@link #NONE} if there is none, or this is no object. */
  int member(int object, long name, Heap heap) {
    int found = NONE;
    for (int key = bytes[object] == '{' ? first(object) : NONE; key != NONE; ) {
      int value = valueOf(key);
      if (spells(key, name, heap)) {
        if (keysAreUnique) {
          return value;
        }
        found = value;
      }
      key = next(value);
    }
    return found;
  }

  /** A negative index counts from the end. {@link #NONE} if it is outside, or this is no array. */
  int element(int array, long index) {
    if (bytes[array] != '[') {
      return NONE;
    }
    long left = index < 0 ? index + length(array) : index;
    int at = left < 0 ? NONE : first(array);
    for (; left > 0 && at != NONE; left--) {
      at = next(at);
    }
    return at;
  }

  int length(int array) {
    int count = 0;
    for (int at = first(array); at != NONE; at = next(at)) {
      count++;
    }
    return count;
  }

  /** Whether a string stands for a text. */
  boolean spells(int string, long text, Heap heap) {
    int length = Words.length(text);
    for (int i = 0; ; i++) {
      byte written = bytes[string + 1 + i];
      if (written == '\\') {
        room.truncate(0);
        boolean isText = Strings.unescape(bytes, string + 1, endOfString(string) - 1, room);
        return isText && Words.same(Words.finish(room, 0), room, text, heap);
      }
      if (written == '"' || i == length || written != Words.byteAt(text, heap, i)) {
        return written == '"' && i == length;
      }
    }
  }

  /** Whether two scalars of {@code jsonb} are equal. Each has one spelling, but for its scale. */
  boolean sameScalar(int value, Document other, int otherValue) {
    return Arrays.equals(
        bytes, value, endOfDigits(value), other.bytes, otherValue, other.endOfDigits(otherValue));
  }

  /** The value as JSON, or {@link Routine#NULL} for {@link #NONE}. */
  long json(int value, Heap out) {
    return value == NONE ? Routine.NULL : Words.of(bytes, value, end(value) - value, out);
  }

  void appendJson(int value, Heap out) {
    int length = end(value) - value;
    int at = out.allocate(length);
    System.arraycopy(bytes, value, out.bytes(), at, length);
  }

  /** As {@link #json}, but a string is its text and JSON's null is {@link Routine#NULL}. */
  long text(int value, Heap out) {
    if (value == NONE || bytes[value] != '"') {
      return value != NONE && bytes[value] == 'n' ? Routine.NULL : json(value, out);
    }
    int offset = out.size();
    int close = endOfString(value) - 1;
    if (!Strings.unescape(bytes, value + 1, close, out)) {
      throw Strings.notText(new String(bytes, value, close - value, UTF_8));
    }
    return Words.finish(out, offset);
  }

  private int end(int value) {
    return switch (bytes[value]) {
      case '"' -> endOfString(value);
      case '{', '[' -> endOfContainer(value);
      default -> endOfWord(value);
    };
  }

  private int endOfString(int string) {
    return Strings.end(bytes, string);
  }

  private int endOfContainer(int container) {
    int depth = 0;
    int at = container;
    do {
      byte next = bytes[at];
      depth += Strings.nesting(next);
      at = next == '"' ? endOfString(at) : at + 1;
    } while (depth > 0);
    return at;
  }

  private int endOfWord(int value) {
    int at = value;
    while (at < limit && bytes[at] > ' ' && bytes[at] != ',' && Strings.nesting(bytes[at]) == 0) {
      at++;
    }
    return at;
  }

  /** A scalar's end, but before the zeros that end a fraction. */
  private int endOfDigits(int value) {
    int end = end(value);
    int point = sort(value) == Sort.NUMBER ? value : end;
    while (point < end && bytes[point] != '.') {
      point++;
    }
    while (end > point && (bytes[end - 1] == '0' || bytes[end - 1] == '.')) {
      end--;
    }
    return end;
  }

  /** Only white space lies below a space outside strings. */
  private int skipSpace(int from) {
    int at = from;
    while (bytes[at] <= ' ') {
      at++;
    }
    return at;
  }
}
