package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.Slices;

/** Gives the groups of a match, or the text between matches, as arrays or as rows. */
@Slow
public final class RegexArrays {
  private static final Type TEXTS = Type.arrayOf(Type.TEXT);

  private RegexArrays() {}

  /** Collects pieces of a text. */
  public static final class Pieces {
    private final CompositeBuilder texts = new CompositeBuilder(TEXTS);
    private final CompositeBuilder rows = new CompositeBuilder(Type.listOf(TEXTS));
    private final Heap room = new Heap();

    private void add(long text, Heap heap, int from, int end) {
      if (from < 0) {
        texts.addNull();
      } else {
        texts.add(Slices.view(text, heap, from, end), heap);
      }
    }

    /** The whole match stands in for the groups of a pattern that has none. */
    private long groups(Regex match, long text, Heap heap, Heap out) {
      texts.start();
      for (int group = Math.min(1, match.groups()); group <= match.groups(); group++) {
        add(text, heap, match.start(group), match.end(group));
      }
      return texts.finish(out);
    }
  }

  @Sql(
      value = "regexp_match(text, text, text) text[]",
      defaults = "",
      canFail = true,
      nullable = true)
  public static long match(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long flags,
      Heap flagsHeap,
      Patterns patterns,
      Pieces pieces,
      Heap out) {
    Regex regex = patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_match");
    return regex.search(text, heap, 0).find()
        ? pieces.groups(regex, text, heap, out)
        : Routine.NULL;
  }

  @Sql(value = "regexp_matches(text, text, text) setof text[]", defaults = "", canFail = true)
  public static long matches(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long flags,
      Heap flagsHeap,
      Patterns patterns,
      Pieces pieces,
      Heap out) {
    Options options = patterns.options(flags, flagsHeap);
    Regex regex = patterns.get(pattern, patternHeap, options).search(text, heap, 0);
    CompositeBuilder rows = pieces.rows.start();
    while ((rows.count() == 0 || options.has(Options.GLOBAL)) && regex.find()) {
      pieces.room.truncate(0);
      rows.add(pieces.groups(regex, text, heap, pieces.room), pieces.room);
    }
    return rows.finish(out);
  }

  @Sql(
      value = {
        "regexp_split_to_array(text, text, text) text[]",
        "regexp_split_to_table(text, text, text) setof text"
      },
      defaults = "",
      canFail = true)
  public static long split(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long flags,
      Heap flagsHeap,
      Patterns patterns,
      Pieces pieces,
      Heap out) {
    Regex regex = patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_split_to_array");
    regex.search(text, heap, 0);
    pieces.texts.start();
    int from = 0;
    while (regex.find()) {
      // An empty match splits nothing at either end, or right after another match.
      if (regex.start(0) < Words.length(text) && regex.end(0) > from) {
        pieces.add(text, heap, from, regex.start(0));
        from = regex.end(0);
      }
    }
    pieces.add(text, heap, from, Words.length(text));
    return pieces.texts.finish(out);
  }
}
