package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.ByteSearch;
import io.serai.core.value.Ordering;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.IntegerArithmetic;

/** Measures text and bytes, and finds and takes their parts. In SQL, positions count from 1. */
@Over({Kind.TEXT, Kind.BYTEA})
public final class Substrings {
  private Substrings() {}

  @Sql({"length(text) integer", "char_length(text) integer", "character_length(text) integer"})
  public static long length(long text, Heap heap) {
    return CodePoints.count(text, heap);
  }

  @Sql({"length(char) integer", "char_length(char) integer", "character_length(char) integer"})
  public static long unpaddedLength(long text, Heap heap) {
    return CodePoints.count(text, heap, Ordering.unpaddedLength(text, heap));
  }

  @Sql({"octet_length(T) integer", "octet_length(char) integer", "length(bytea) integer"})
  public static long octetLength(long value) {
    return Words.length(value);
  }

  @Sql(value = "bit_length(T) integer", canFail = true)
  public static long bitLength(long value) {
    return IntegerArithmetic.multiplyIntegers(Words.length(value), Byte.SIZE);
  }

  @Sql({"substring(text, integer) text", "substr(text, integer) text"})
  public static long from(long text, Heap heap, long start, Heap out) {
    return Slices.slice(
        text, heap, CodePoints.skip(text, heap, 0, start - 1), Words.length(text), out);
  }

  @Sql(
      value = {"substring(text, integer, integer) text", "substr(text, integer, integer) text"},
      canFail = true)
  public static long substring(long text, Heap heap, long start, long count, Heap out) {
    int from = CodePoints.skip(text, heap, 0, start - 1);
    int end = CodePoints.skip(text, heap, from, end(start, count) - Math.max(start - 1, 0));
    return Slices.slice(text, heap, from, end, out);
  }

  @Sql({"substring(bytea, integer) bytea", "substr(bytea, integer) bytea"})
  public static long bytesFrom(long bytes, Heap heap, long start, Heap out) {
    return Slices.slice(bytes, heap, within(bytes, start - 1), Words.length(bytes), out);
  }

  @Sql(
      value = {"substring(bytea, integer, integer) bytea", "substr(bytea, integer, integer) bytea"},
      canFail = true)
  public static long subBytes(long bytes, Heap heap, long start, long count, Heap out) {
    return Slices.slice(
        bytes, heap, within(bytes, start - 1), within(bytes, end(start, count)), out);
  }

  @Sql("left(text, integer) text")
  public static long left(long text, Heap heap, long count, Heap out) {
    long kept = count < 0 ? CodePoints.count(text, heap) + count : count;
    return Slices.slice(text, heap, 0, CodePoints.skip(text, heap, 0, kept), out);
  }

  @Sql("right(text, integer) text")
  public static long right(long text, Heap heap, long count, Heap out) {
    return from(text, heap, 1 + (count < 0 ? -count : CodePoints.count(text, heap) - count), out);
  }

  @Sql({"position(text, text) integer", "strpos(text, text) integer"})
  public static long position(long text, Heap heap, long part, Heap partHeap) {
    int at = Slices.indexOf(text, heap, 0, part, partHeap);
    return at < 0 ? 0 : CodePoints.count(text, heap, at) + 1;
  }

  @Sql("position(bytea, bytea) integer")
  public static long bytePosition(long bytes, Heap heap, long part, Heap partHeap) {
    return Slices.indexOf(bytes, heap, 0, part, partHeap) + 1L;
  }

  @Sql({"starts_with(text, text) boolean", "^@(text, text) boolean"})
  public static boolean startsWith(long text, Heap heap, long prefix, Heap prefixHeap) {
    return Words.length(prefix) <= Words.length(text)
        && Slices.occursAt(text, heap, 0, prefix, prefixHeap);
  }

  @Sql(value = "split_part(text, text, integer) text", canFail = true)
  public static long splitPart(
      long text, Heap heap, long separator, Heap separatorHeap, long field, Heap out) {
    if (field == 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("field position must not be zero");
    }
    int length = Words.length(text);
    long before = field - 1;
    if (field < 0) {
      before = field;
      for (int at = 0; at <= length; before++) {
        at =
            endOfField(text, heap, at, separator, separatorHeap)
                + Math.max(1, Words.length(separator));
      }
    }
    int start = startOfField(text, heap, before, separator, separatorHeap);
    return before < 0 || start > length
        ? Slices.slice(text, heap, 0, 0, out)
        : Slices.slice(
            text, heap, start, endOfField(text, heap, start, separator, separatorHeap), out);
  }

  /** Drops the separator that {@code concat_ws} has put before its first value, if it had any. */
  @Sql(".behead(text, text) text")
  public static long behead(long text, Heap heap, long separator, Heap out) {
    return Slices.slice(text, heap, within(text, Words.length(separator)), Words.length(text), out);
  }

  /** Lies past the end if the text has no more than so many fields. */
  private static int startOfField(
      long text, Heap heap, long skipped, long separator, Heap separatorHeap) {
    int length = Words.length(text);
    if (skipped > 0 && Words.inHeap(text) && Words.length(separator) == 1) {
      int offset = Words.offset(text);
      byte sought = Words.byteAt(separator, separatorHeap, 0);
      return ByteSearch.nth(heap.bytes(), offset, offset + length, sought, skipped - 1)
          - offset
          + 1;
    }
    int start = 0;
    for (long left = skipped; left > 0 && start <= length; left--) {
      start =
          endOfField(text, heap, start, separator, separatorHeap)
              + Math.max(1, Words.length(separator));
    }
    return start;
  }

  private static int endOfField(
      long text, Heap heap, int from, long separator, Heap separatorHeap) {
    int at =
        Words.length(separator) == 0
            ? -1
            : Slices.indexOf(text, heap, from, separator, separatorHeap);
    return at < 0 ? Words.length(text) : at;
  }

  private static long end(long start, long count) {
    if (count < 0) {
      throw negativeLength();
    }
    return start - 1 + count;
  }

  static SeraiException negativeLength() {
    return SqlState.SUBSTRING_ERROR.error("negative substring length not allowed");
  }

  private static int within(long value, long position) {
    return (int) Math.max(0, Math.min(position, Words.length(value)));
  }
}
