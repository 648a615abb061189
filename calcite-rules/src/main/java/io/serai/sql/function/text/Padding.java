package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.value.Ordering;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Sql;

/** Trims and pads text. */
public final class Padding {
  private static final Heap NO_HEAP = new Heap();
  private static final long SPACE = Words.of(" ", NO_HEAP);

  /** PostgreSQL reserves this much for each character of a padded result. */
  private static final int MAX_CHARACTER_BYTES = 4;

  private Padding() {}

  @Sql("btrim(text) text")
  public static long trimSpaces(long text, Heap heap, Heap out) {
    return trim(text, heap, SPACE, NO_HEAP, out);
  }

  @Sql("ltrim(text) text")
  public static long trimLeadingSpaces(long text, Heap heap, Heap out) {
    return trimLeading(text, heap, SPACE, NO_HEAP, out);
  }

  @Sql({"rtrim(text) text", ".canonical(char) char"})
  @Cast(
      from = Kind.CHAR,
      to = {Kind.TEXT, Kind.VARCHAR},
      context = Coercion.IMPLICIT)
  public static long trimTrailingSpaces(long text, Heap heap, Heap out) {
    return Slices.slice(text, heap, 0, Ordering.unpaddedLength(text, heap), out);
  }

  @Sql("btrim(text, text) text")
  public static long trim(long text, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    int start = start(text, heap, unwanted, unwantedHeap);
    return Slices.slice(
        text, heap, start, Math.max(start, end(text, heap, unwanted, unwantedHeap)), out);
  }

  @Sql("ltrim(text, text) text")
  public static long trimLeading(long text, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    return Slices.slice(
        text, heap, start(text, heap, unwanted, unwantedHeap), Words.length(text), out);
  }

  @Sql("rtrim(text, text) text")
  public static long trimTrailing(
      long text, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    return Slices.slice(text, heap, 0, end(text, heap, unwanted, unwantedHeap), out);
  }

  @Sql(value = "lpad(text, integer) text", canFail = true)
  public static long padLeftWithSpaces(long text, Heap heap, long width, Heap out) {
    return padLeft(text, heap, width, SPACE, NO_HEAP, out);
  }

  @Sql(value = "rpad(text, integer) text", canFail = true)
  public static long padRightWithSpaces(long text, Heap heap, long width, Heap out) {
    return padRight(text, heap, width, SPACE, NO_HEAP, out);
  }

  @Sql(value = "lpad(text, integer, text) text", canFail = true)
  public static long padLeft(
      long text, Heap heap, long width, long filler, Heap fillerHeap, Heap out) {
    int offset = out.size();
    fill(width, CodePoints.count(text, heap), filler, fillerHeap, out);
    Slices.append(text, heap, 0, CodePoints.skip(text, heap, 0, width), out);
    return Words.finish(out, offset);
  }

  @Sql(value = "rpad(text, integer, text) text", canFail = true)
  public static long padRight(
      long text, Heap heap, long width, long filler, Heap fillerHeap, Heap out) {
    int offset = out.size();
    Slices.append(text, heap, 0, CodePoints.skip(text, heap, 0, width), out);
    fill(width, CodePoints.count(text, heap), filler, fillerHeap, out);
    return Words.finish(out, offset);
  }

  private static void fill(long width, int taken, long filler, Heap heap, Heap out) {
    int characters = CodePoints.count(filler, heap);
    if (characters == 0) {
      return;
    }
    Slices.checkLength(width * MAX_CHARACTER_BYTES);
    for (long left = width - taken; left > 0; left -= characters) {
      Slices.append(filler, heap, 0, CodePoints.skip(filler, heap, 0, left), out);
    }
  }

  private static int start(long text, Heap heap, long unwanted, Heap unwantedHeap) {
    int at = 0;
    while (at < Words.length(text)
        && CodePoints.indexOf(unwanted, unwantedHeap, CodePoints.at(text, heap, at)) >= 0) {
      at = CodePoints.next(text, heap, at);
    }
    return at;
  }

  private static int end(long text, Heap heap, long unwanted, Heap unwantedHeap) {
    int end = Words.length(text);
    while (end > 0) {
      int last = CodePoints.previous(text, heap, end);
      if (CodePoints.indexOf(unwanted, unwantedHeap, CodePoints.at(text, heap, last)) < 0) {
        break;
      }
      end = last;
    }
    return end;
  }
}
