package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Texts;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** LIKE and ILIKE. The padding of a {@code character} value counts here. */
@Over({Kind.TEXT, Kind.CHAR})
public final class Like {
  private static final byte ESCAPE = '\\';
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Like() {}

  /** Room for a text and a pattern that are inline or have been folded to lower case. */
  public static final class Scratch {
    private final Heap heap = new Heap();
  }

  @Sql(value = "~~(T, text) boolean", canFail = true)
  public static boolean like(
      long text, Heap heap, long pattern, Heap patternHeap, Scratch scratch) {
    scratch.heap.truncate(0);
    return matches(text, heap, pattern, patternHeap, scratch.heap);
  }

  @Sql(value = "!~~(T, text) boolean", canFail = true)
  public static boolean notLike(
      long text, Heap heap, long pattern, Heap patternHeap, Scratch scratch) {
    return !like(text, heap, pattern, patternHeap, scratch);
  }

  @Sql(value = "~~*(T, text) boolean", canFail = true)
  public static boolean likeInAnyCase(
      long text, Heap heap, long pattern, Heap patternHeap, Scratch scratch) {
    Heap room = scratch.heap;
    room.truncate(0);
    return matches(
        LetterCase.lower(text, heap, room),
        room,
        LetterCase.lower(pattern, patternHeap, room),
        room,
        room);
  }

  @Sql(value = "!~~*(T, text) boolean", canFail = true)
  public static boolean notLikeInAnyCase(
      long text, Heap heap, long pattern, Heap patternHeap, Scratch scratch) {
    return !likeInAnyCase(text, heap, pattern, patternHeap, scratch);
  }

  /** Rewrites a pattern that has its own escape character, or none, to use the backslash. */
  @Sql(value = "like_escape(text, text) text", canFail = true)
  public static long withEscape(long pattern, Heap heap, long escape, Heap escapeHeap, Heap out) {
    long marker = escapeCharacter(escape, escapeHeap);
    int offset = out.size();
    boolean escaped = false;
    for (int at = 0; at < Words.length(pattern); at = CodePoints.next(pattern, heap, at)) {
      int point = CodePoints.at(pattern, heap, at);
      if (!escaped && (point == marker || point == ESCAPE)) {
        Slices.append(ESCAPE, out);
      }
      escaped = !escaped && point == marker;
      if (!escaped) {
        CodePoints.append(point, out);
      }
    }
    return Words.finish(out, offset);
  }

  /** The character that an ESCAPE clause names; 0, which no text holds, if it names none. */
  public static long escapeCharacter(long escape, Heap heap) {
    if (CodePoints.count(escape, heap) > 1) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE
          .error("invalid escape string")
          .hint("Escape string must be empty or one character.");
    }
    return TextEdits.firstCodePoint(escape, heap);
  }

  private static boolean matches(long text, Heap heap, long pattern, Heap patternHeap, Heap room) {
    int textAt = place(text, heap, room);
    int patternAt = place(pattern, patternHeap, room);
    return matches(
        (Words.inHeap(text) ? heap : room).bytes(),
        textAt,
        textAt + Words.length(text),
        (Words.inHeap(pattern) ? patternHeap : room).bytes(),
        patternAt,
        patternAt + Words.length(pattern));
  }

  /** Where the value's bytes start: in its own heap, or else in the room. */
  private static int place(long value, Heap heap, Heap room) {
    if (Words.inHeap(value)) {
      return Words.offset(value);
    }
    int at = room.size();
    Words.append(value, heap, room);
    return at;
  }

  /** After a mismatch only the latest % has to take more, so the work is at most quadratic. */
  private static boolean matches(
      byte[] text, int from, int end, byte[] pattern, int patternFrom, int patternEnd) {
    int t = from;
    int p = patternFrom;
    int retryText = -1;
    int retryPattern = -1;
    while (t < end) {
      if (p < patternEnd && pattern[p] == '%') {
        for (; p < patternEnd && (pattern[p] == '%' || pattern[p] == '_'); p++) {
          if (pattern[p] == '_' && t == end) {
            return false;
          }
          t += pattern[p] == '_' ? Texts.width(text[t]) : 0;
        }
        if (p == patternEnd) {
          return true;
        }
        retryPattern = p;
        retryText = t;
      } else if (p < patternEnd && pattern[p] == '_') {
        t += Texts.width(text[t]);
        p++;
        continue;
      } else if (p < patternEnd && text[t] == literal(pattern, p, patternEnd)) {
        t++;
        p += pattern[p] == ESCAPE ? 2 : 1;
        continue;
      } else if (retryPattern < 0) {
        return false;
      } else {
        retryText++;
      }
      retryText = seek(text, retryText, end, pattern, retryPattern, patternEnd);
      t = retryText;
      p = retryPattern;
    }
    while (p < patternEnd && pattern[p] == '%') {
      p++;
    }
    return p == patternEnd;
  }

  /** Skips, eight bytes at a time, the places where the pattern's next two bytes cannot start. */
  private static int seek(byte[] text, int from, int end, byte[] pattern, int p, int patternEnd) {
    byte first = literal(pattern, p, patternEnd);
    byte second = p + 1 < patternEnd && pattern[p] != ESCAPE ? pattern[p + 1] : ESCAPE;
    long firsts = EACH_BYTE * (first & 0xFF);
    long seconds = EACH_BYTE * (second & 0xFF);
    long secondCounts = second == ESCAPE || second == '%' || second == '_' ? 0 : -1;
    int at = from;
    for (; at < end && at + Long.BYTES < text.length; at += Long.BYTES) {
      long differences =
          ((long) LONGS.get(text, at) ^ firsts)
              | (((long) LONGS.get(text, at + 1) ^ seconds) & secondCounts);
      long zeroBytes = (differences - EACH_BYTE) & ~differences & (EACH_BYTE << 7);
      if (zeroBytes != 0) {
        return Math.min(end, at + Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE);
      }
    }
    while (at < end && text[at] != first) {
      at++;
    }
    return Math.min(end, at);
  }

  private static byte literal(byte[] pattern, int at, int end) {
    if (pattern[at] != ESCAPE) {
      return pattern[at];
    }
    if (at + 1 == end) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE.error(
          "LIKE pattern must not end with escape character");
    }
    return pattern[at + 1];
  }
}
