package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.CodePoints;
import io.serai.sql.function.text.Like;
import io.serai.sql.function.text.Slices;

/** Rewrites the patterns of SIMILAR TO as regular expressions. */
public final class SimilarPatterns {
  /** What the two escaped quotes become: the part before them yields, and the part within takes. */
  private static final String[] SEPARATORS = {"){1,1}?(", "){1,1}(?:"};

  private SimilarPatterns() {}

  /** Room for a rewritten pattern. */
  public static final class Scratch {
    private final Heap heap = new Heap();
  }

  @Sql(value = "substring(text, text, text) text", canFail = true, nullable = true)
  public static long substring(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long escape,
      Heap escapeHeap,
      Scratch scratch,
      Patterns patterns,
      Heap out) {
    scratch.heap.truncate(0);
    long regex = toRegex(pattern, patternHeap, escape, escapeHeap, scratch.heap);
    return RegexSearches.substring(text, heap, regex, scratch.heap, patterns, out);
  }

  @Sql(value = "similar_to_escape(text, text) text", defaults = "\\", canFail = true)
  public static long toRegex(long pattern, Heap heap, long escape, Heap escapeHeap, Heap out) {
    long marker = Like.escapeCharacter(escape, escapeHeap);
    int offset = out.size();
    Slices.append("^(?:", out);
    Brackets brackets = new Brackets();
    boolean escaped = false;
    int quotes = 0;
    for (int at = 0; at < Words.length(pattern); at = CodePoints.next(pattern, heap, at)) {
      int point = CodePoints.at(pattern, heap, at);
      if (escaped && point == '"' && !brackets.areOpen()) {
        Slices.append(separator(quotes++), out);
      } else if (escaped) {
        Slices.append('\\', out);
        CodePoints.append(point, out);
        brackets.pass('\\');
      } else if (point != marker) {
        translate(point, brackets.areOpen(), out);
        brackets.pass(point);
      }
      escaped = !escaped && point == marker;
    }
    Slices.append(")$", out);
    return Words.finish(out, offset);
  }

  private static void translate(int point, boolean inBrackets, Heap out) {
    switch (inBrackets && point != '\\' ? 0 : point) {
      case '%' -> Slices.append(".*", out);
      case '_' -> Slices.append('.', out);
      case '(' -> Slices.append("(?:", out);
      case '\\', '.', '^', '$' -> {
        Slices.append('\\', out);
        Slices.append(point, out);
      }
      default -> CodePoints.append(point, out);
    }
  }

  private static String separator(int index) {
    if (index == SEPARATORS.length) {
      throw SqlState.INVALID_USE_OF_ESCAPE_CHARACTER.error(
          "SQL regular expression may not contain more than two escape-double-quote separators");
    }
    return SEPARATORS[index];
  }

  /** Follows bracket expressions, whose first member may be a closing bracket. */
  private static final class Brackets {
    private int depth;
    private boolean negatable;
    private boolean hasMember;

    boolean areOpen() {
      return depth > 0;
    }

    void pass(int point) {
      boolean opens = depth == 0 && point == '[';
      if (point == '[') {
        depth++;
      } else if (point == ']' && depth > 0 && hasMember) {
        depth--;
      }
      hasMember = !opens && !(negatable && point == '^');
      negatable = opens;
    }
  }
}
