package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.sql.function.Over;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.CodePoints;
import io.serai.sql.function.text.Slices;

/** Tests for, counts and finds the matches of a regular expression. */
@Over({Kind.TEXT, Kind.CHAR})
@Slow
public final class RegexSearches {
  private RegexSearches() {}

  @Sql(value = "~(T, text) boolean", canFail = true)
  public static boolean matches(
      long text, Heap heap, long pattern, Heap patternHeap, Patterns patterns) {
    return patterns.get(pattern, patternHeap, Options.NONE).occursIn(text, heap);
  }

  @Sql(value = "!~(T, text) boolean", canFail = true)
  public static boolean misses(
      long text, Heap heap, long pattern, Heap patternHeap, Patterns patterns) {
    return !matches(text, heap, pattern, patternHeap, patterns);
  }

  @Sql(value = "~*(T, text) boolean", canFail = true)
  public static boolean matchesInAnyCase(
      long text, Heap heap, long pattern, Heap patternHeap, Patterns patterns) {
    return patterns.get(pattern, patternHeap, Options.IGNORING_CASE).occursIn(text, heap);
  }

  @Sql(value = "!~*(T, text) boolean", canFail = true)
  public static boolean missesInAnyCase(
      long text, Heap heap, long pattern, Heap patternHeap, Patterns patterns) {
    return !matchesInAnyCase(text, heap, pattern, patternHeap, patterns);
  }

  @Sql(value = "regexp_like(text, text, text) boolean", defaults = "", canFail = true)
  public static boolean like(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long flags,
      Heap flagsHeap,
      Patterns patterns) {
    return patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_like").occursIn(text, heap);
  }

  @Sql(
      value = "regexp_count(text, text, integer, text) integer",
      defaults = {"1", ""},
      canFail = true)
  public static long count(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long start,
      long flags,
      Heap flagsHeap,
      Patterns patterns) {
    int from = startOfSearch(text, heap, start);
    Regex regex = patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_count");
    regex.search(text, heap, from);
    long count = 0;
    while (regex.find()) {
      count++;
    }
    return count;
  }

  @Sql(
      value = "regexp_instr(text, text, integer, integer, integer, text, integer) integer",
      defaults = {"1", "1", "0", "", "0"},
      canFail = true)
  public static long position(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long start,
      long nth,
      long atEnd,
      long flags,
      Heap flagsHeap,
      long subexpression,
      Patterns patterns) {
    int from = startOfSearch(text, heap, start);
    require(nth > 0, "n", nth);
    require(atEnd == 0 || atEnd == 1, "endoption", atEnd);
    require(subexpression >= 0, "subexpr", subexpression);
    Regex regex = patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_instr");
    int group = findGroup(regex.search(text, heap, from), nth, subexpression);
    return group < 0
        ? 0
        : CodePoints.count(text, heap, atEnd == 0 ? regex.start(group) : regex.end(group)) + 1;
  }

  @Sql(
      value = "regexp_substr(text, text, integer, integer, text, integer) text",
      defaults = {"1", "1", "", "0"},
      canFail = true,
      nullable = true)
  public static long extract(
      long text,
      Heap heap,
      long pattern,
      Heap patternHeap,
      long start,
      long nth,
      long flags,
      Heap flagsHeap,
      long subexpression,
      Patterns patterns,
      Heap out) {
    int from = startOfSearch(text, heap, start);
    require(nth > 0, "n", nth);
    require(subexpression >= 0, "subexpr", subexpression);
    Regex regex = patterns.get(pattern, patternHeap, flags, flagsHeap, "regexp_substr");
    return captured(
        text, heap, regex, findGroup(regex.search(text, heap, from), nth, subexpression), out);
  }

  @Sql(value = "substring(text, text) text", canFail = true, nullable = true)
  public static long substring(
      long text, Heap heap, long pattern, Heap patternHeap, Patterns patterns, Heap out) {
    Regex regex = patterns.get(pattern, patternHeap, Options.NONE);
    return captured(text, heap, regex, findGroup(regex.search(text, heap, 0), 1, 1), out);
  }

  /** The position of a character that is counted from 1, which may lie past the end. */
  static int startOfSearch(long text, Heap heap, long start) {
    require(start > 0, "start", start);
    int at = CodePoints.skip(text, heap, 0, start - 1);
    return CodePoints.count(text, heap, at) < start - 1 ? Words.length(text) + 1 : at;
  }

  static void require(boolean valid, String parameter, long value) {
    if (!valid) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "invalid value for parameter \"" + parameter + "\": " + value);
    }
  }

  /** The group, or -1 if it is not in that match. A pattern without groups is its own first. */
  private static int findGroup(Regex regex, long nth, long subexpression) {
    if (!regex.find(nth) || subexpression > Math.max(1, regex.groups())) {
      return -1;
    }
    int group = (int) Math.min(subexpression, regex.groups());
    return regex.start(group) < 0 ? -1 : group;
  }

  private static long captured(long text, Heap heap, Regex regex, int group, Heap out) {
    return group < 0
        ? Routine.NULL
        : Slices.slice(text, heap, regex.start(group), regex.end(group), out);
  }
}
