package io.serai.sql.function.format;

import io.serai.core.value.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A template of {@code to_char}, {@code to_date} or {@code to_timestamp}, read once. */
record DateTemplate(List<Item> items) {
  private static final List<String> PREFIXES = List.of("FM", "fm", "TM", "tm");
  private static final List<String> SUFFIXES = List.of("TH", "th", "SP");

  /** A keyword or a character. */
  sealed interface Item {}

  /** A character that stands for itself. In input, a separator stands for any separator. */
  record Literal(int point, boolean separates) implements Item {}

  /**
   * A keyword with its modifiers.
   *
   * @param words as {@link DateField#words}
   * @param width what a word is padded to
   * @param capitals how many of a word's letters are capitals
   */
  record Keyword(
      DateField field,
      String spelling,
      boolean pads,
      String suffix,
      List<String> words,
      int width,
      int capitals)
      implements Item {
    int digits() {
      return field.digits(spelling);
    }

    boolean isOrdinal() {
      return suffix.equalsIgnoreCase("th");
    }
  }

  static DateTemplate parse(String text) {
    TemplateReader in = new TemplateReader(text);
    List<Item> items = new ArrayList<>();
    while (in.hasMore()) {
      String prefix = in.accept(PREFIXES);
      String spelling = in.accept(DateField.BY_SPELLING.keySet());
      DateField field = DateField.BY_SPELLING.get(spelling);
      if (field != null) {
        items.add(keyword(field, prefix, spelling, in.accept(SUFFIXES)));
      } else if (in.hasMore()) {
        boolean quoted = in.isAtQuote();
        in.literal()
            .codePoints()
            .forEach(it -> items.add(new Literal(it, !quoted && separates(it))));
      }
    }
    return new DateTemplate(List.copyOf(items));
  }

  static boolean separates(int point) {
    return Ascii.isSpace(point)
        || (point > ' ' && point < 127 && !Character.isLetterOrDigit(point));
  }

  private static Keyword keyword(DateField field, String prefix, String spelling, String suffix) {
    boolean pads = !prefix.equalsIgnoreCase("fm");
    // TM asks for the locale's names, which are English here, without padding.
    boolean padsWords = pads && (prefix.isEmpty() || field == DateField.ROMAN_MONTH);
    List<String> words = field.words();
    int width = padsWords ? words.stream().mapToInt(String::length).max().orElse(0) : 0;
    int capitals =
        spelling.equals(spelling.toUpperCase(Locale.ROOT))
            ? Integer.MAX_VALUE
            : Character.isUpperCase(spelling.charAt(0)) ? 1 : 0;
    return new Keyword(field, spelling, pads, suffix, words, width, capitals);
  }
}
