package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.IntegerArithmetic;

/** Builds text from other text. */
public final class TextEdits {
  private TextEdits() {}

  @Sql({"||(text, text) text", "||(bytea, bytea) bytea"})
  public static long concatenate(long a, Heap heapA, long b, Heap heapB, Heap out) {
    int offset = out.size();
    Words.append(a, heapA, out);
    Words.append(b, heapB, out);
    return Words.finish(out, offset);
  }

  @Sql(value = "repeat(text, integer) text", canFail = true)
  public static long repeat(long text, Heap heap, long times, Heap out) {
    long bytes = times * Words.length(text);
    Slices.checkLength(bytes);
    int offset = out.size();
    while (out.size() - offset < bytes) {
      Words.append(text, heap, out);
    }
    return Words.finish(out, offset);
  }

  @Sql("replace(text, text, text) text")
  public static long replace(
      long text,
      Heap heap,
      long old,
      Heap oldHeap,
      long substitute,
      Heap substituteHeap,
      Heap out) {
    int offset = out.size();
    int from = 0;
    int at = Words.length(old) == 0 ? -1 : Slices.indexOf(text, heap, 0, old, oldHeap);
    for (; at >= 0; at = Slices.indexOf(text, heap, from, old, oldHeap)) {
      Slices.append(text, heap, from, at, out);
      Words.append(substitute, substituteHeap, out);
      from = at + Words.length(old);
    }
    Slices.append(text, heap, from, Words.length(text), out);
    return Words.finish(out, offset);
  }

  @Sql("translate(text, text, text) text")
  public static long translate(
      long text, Heap heap, long from, Heap fromHeap, long to, Heap toHeap, Heap out) {
    int offset = out.size();
    for (int at = 0; at < Words.length(text); at = CodePoints.next(text, heap, at)) {
      int point = CodePoints.at(text, heap, at);
      int index = CodePoints.indexOf(from, fromHeap, point);
      if (index < 0) {
        CodePoints.append(point, out);
      } else {
        int start = CodePoints.skip(to, toHeap, 0, index);
        Slices.append(to, toHeap, start, CodePoints.skip(to, toHeap, start, 1), out);
      }
    }
    return Words.finish(out, offset);
  }

  @Sql(value = "overlay(text, text, integer) text", canFail = true)
  public static long overwrite(
      long text, Heap heap, long insert, Heap insertHeap, long start, Heap out) {
    return overlay(
        text, heap, insert, insertHeap, start, CodePoints.count(insert, insertHeap), out);
  }

  @Sql(value = "overlay(text, text, integer, integer) text", canFail = true)
  public static long overlay(
      long text, Heap heap, long insert, Heap insertHeap, long start, long count, Heap out) {
    if (start <= 0) {
      throw Substrings.negativeLength();
    }
    int rest = CodePoints.skip(text, heap, 0, IntegerArithmetic.addIntegers(start, count) - 1);
    int offset = out.size();
    Slices.append(text, heap, 0, CodePoints.skip(text, heap, 0, start - 1), out);
    Words.append(insert, insertHeap, out);
    Slices.append(text, heap, rest, Words.length(text), out);
    return Words.finish(out, offset);
  }

  @Sql("reverse(text) text")
  public static long reverse(long text, Heap heap, Heap out) {
    int offset = out.size();
    for (int at = Words.length(text); at > 0; ) {
      at = CodePoints.previous(text, heap, at);
      CodePoints.append(CodePoints.at(text, heap, at), out);
    }
    return Words.finish(out, offset);
  }

  @Sql("ascii(text) integer")
  public static long firstCodePoint(long text, Heap heap) {
    return Words.length(text) == 0 ? 0 : CodePoints.at(text, heap, 0);
  }

  @Sql(value = "chr(integer) text", canFail = true)
  public static long character(long point, Heap out) {
    if (point < 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("character number must be positive");
    }
    if (point == 0) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("null character not permitted");
    }
    if (point > Character.MAX_CODE_POINT || Character.getType((int) point) == Character.SURROGATE) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "requested character not valid for encoding: " + point);
    }
    int offset = out.size();
    CodePoints.append((int) point, out);
    return Words.finish(out, offset);
  }
}
