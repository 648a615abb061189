package io.serai.sql.function.text;

import static io.serai.core.value.Composites.count;
import static io.serai.core.value.Composites.get;
import static io.serai.core.value.Composites.isNull;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Texts;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;

/** Text into arrays, and back. The third argument, if any, is the text that stands for NULL. */
public final class Splitting {
  private Splitting() {}

  /** The pieces of a text. */
  public static final class Pieces {
    private final CompositeBuilder builder;
    private final Heap scratch = new Heap();

    public Pieces(CallSite site) {
      builder = new CompositeBuilder(site.result());
    }

    void add(long arguments, Heap heap, int from, int end) {
      scratch.truncate(0);
      long piece = Slices.slice(get(arguments, heap, 0), heap, from, end, scratch);
      if (namesNull(arguments, heap) && Words.same(piece, scratch, get(arguments, heap, 2), heap)) {
        builder.addNull();
      } else {
        builder.add(piece, scratch);
      }
    }
  }

  /** The format of the elements of a call's first argument. */
  public static final class Printer implements Zoned {
    private final TextFormat format;

    public Printer(CallSite site) {
      format = TextFormat.of(site.operand(0).type().member(0).element(), site.zone());
    }
  }

  /** A NULL delimiter splits into characters, and an empty one not at all. */
  @Sql(
      value = {
        "string_to_array(text, text) text[]",
        "string_to_array(text, text, text) text[]",
        "string_to_table(text, text) setof text",
        "string_to_table(text, text, text) setof text"
      },
      strict = false,
      nullable = true)
  public static long split(long arguments, Heap heap, Pieces pieces, Heap out) {
    long text = get(arguments, heap, 0);
    long delimiter = get(arguments, heap, 1);
    int length = Words.length(text);
    int width = Words.length(delimiter);
    pieces.builder.start();
    if (isNull(arguments, heap, 1)) {
      for (int at = 0; at < length; at += Texts.width(Words.byteAt(text, heap, at))) {
        pieces.add(arguments, heap, at, at + Texts.width(Words.byteAt(text, heap, at)));
      }
    } else {
      int from = 0;
      while (length > 0 && from <= length) {
        int found = width == 0 ? -1 : Slices.indexOf(text, heap, from, delimiter, heap);
        pieces.add(arguments, heap, from, found < 0 ? length : found);
        from = found < 0 ? length + 1 : found + width;
      }
    }
    return isNull(arguments, heap, 0) ? Routine.NULL : pieces.builder.finish(out);
  }

  @Sql(
      value = {
        "array_to_string(anyarray, text) text",
        "array_to_string(anyarray, text, text) text"
      },
      strict = false,
      nullable = true,
      canFail = true)
  public static long join(long arguments, Heap heap, Printer printer, Heap out) {
    if (isNull(arguments, heap, 0) || isNull(arguments, heap, 1)) {
      return Routine.NULL;
    }
    long array = get(arguments, heap, 0);
    long delimiter = get(arguments, heap, 1);
    long forNull = namesNull(arguments, heap) ? get(arguments, heap, 2) : 0;
    Slices.checkLength(
        count(array, heap) * ((long) Words.length(delimiter) + Words.length(forNull)));
    int start = out.size();
    boolean first = true;
    for (int i = 0; i < count(array, heap); i++) {
      if (isNull(array, heap, i) && !namesNull(arguments, heap)) {
        continue;
      }
      if (!first) {
        Words.append(delimiter, heap, out);
      }
      first = false;
      if (isNull(array, heap, i)) {
        Words.append(forNull, heap, out);
      } else {
        printer.format.print(get(array, heap, i), heap, out);
      }
    }
    return Words.finish(out, start);
  }

  private static boolean namesNull(long arguments, Heap heap) {
    return count(arguments, heap) == 3 && !isNull(arguments, heap, 2);
  }
}
