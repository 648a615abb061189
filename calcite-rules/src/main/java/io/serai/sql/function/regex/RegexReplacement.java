package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.Slices;

/** Replaces the matches of a regular expression. */
@Slow
public final class RegexReplacement {
  private static final int EVERY_MATCH = 0;

  private RegexReplacement() {}

  @Sql(value = "regexp_replace(text, text, text, text) text", defaults = "", canFail = true)
  public static long replace(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long template,
      Heap templateHeap,
      long flags,
      Heap flagsHeap,
      Patterns patterns,
      Heap out) {
    long nth = patterns.options(flags, flagsHeap).has(Options.GLOBAL) ? EVERY_MATCH : 1;
    return replaceNth(
        text,
        heap,
        pattern,
        patternHeap,
        template,
        templateHeap,
        1,
        nth,
        flags,
        flagsHeap,
        patterns,
        out);
  }

  @Sql(
      value = "regexp_replace(text, text, text, integer, integer, text) text",
      defaults = {"1", ""},
      canFail = true)
  public static long replaceNth(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long template,
      Heap templateHeap,
      long start,
      long nth,
      long flags,
      Heap flagsHeap,
      Patterns patterns,
      Heap out) {
    int from = RegexSearches.startOfSearch(text, heap, start);
    RegexSearches.require(nth >= 0, "n", nth);
    Regex regex = patterns.get(pattern, patternHeap, patterns.options(flags, flagsHeap));
    int offset = out.size();
    int copied = 0;
    for (boolean found = regex.search(text, heap, from).find(Math.max(1, nth));
        found;
        found = nth == EVERY_MATCH && regex.find()) {
      Slices.append(text, heap, copied, regex.start(0), out);
      for (int at = 0; at < Words.length(template); ) {
        at = expand(template, templateHeap, at, regex, text, heap, out);
        Slices.checkLength(out.size() - offset);
      }
      copied = regex.end(0);
    }
    Slices.append(text, heap, copied, Words.length(text), out);
    return Words.finish(out, offset);
  }

  /** Writes one byte or one escape of the template, and returns the position after it. */
  private static int expand(
      long template, Heap templateHeap, int at, Regex match, long text, Heap heap, Heap out) {
    byte first = Words.byteAt(template, templateHeap, at);
    boolean escapes = first == '\\' && at + 1 < Words.length(template);
    int second = escapes ? Words.byteAt(template, templateHeap, at + 1) : 0;
    if (second != '&' && (second < '1' || second > '9')) {
      Slices.append(first, out);
      return at + (second == '\\' ? 2 : 1);
    }
    int group = second == '&' ? 0 : second - '0';
    if (group <= match.groups() && match.start(group) >= 0) {
      Slices.append(text, heap, match.start(group), match.end(group), out);
    }
    return at + 2;
  }
}
