package io.serai.sql.function.format;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads what the templates for dates and for numbers have in common: keywords and quoted text. */
final class TemplateReader {
  private final String text;
  private int at;

  TemplateReader(String text) {
    this.text = text;
  }

  /** Spellings in capitals and in small letters, the longest first. */
  static <K> Map<String, K> keywords(Map<String, K> spellings) {
    Map<String, K> keywords =
        new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(it -> it));
    spellings.forEach(
        (spelling, keyword) -> keywords.put(spelling.toLowerCase(Locale.ROOT), keyword));
    keywords.putAll(spellings);
    return keywords;
  }

  boolean hasMore() {
    return at < text.length();
  }

  boolean isAtQuote() {
    return text.startsWith("\"", at);
  }

  /** Takes the first of some spellings that comes next; empty if none does. */
  String accept(Iterable<String> spellings) {
    for (String spelling : spellings) {
      if (text.startsWith(spelling, at)) {
        at += spelling.length();
        return spelling;
      }
    }
    return "";
  }

  /** Takes one character, or all between quotes. */
  String literal() {
    if (!isAtQuote()) {
      at += text.startsWith("\\\"", at) ? 1 : 0;
      return character();
    }
    at++;
    StringBuilder quoted = new StringBuilder();
    while (hasMore() && !isAtQuote()) {
      at += text.charAt(at) == '\\' && at + 1 < text.length() ? 1 : 0;
      quoted.append(character());
    }
    at++;
    return quoted.toString();
  }

  private String character() {
    int from = at;
    at = text.offsetByCodePoints(at, 1);
    return text.substring(from, at);
  }
}
