package io.serai.modeling.search;

import com.google.common.base.Suppliers;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What is sought: one word, or several in a row. */
record Phrase(List<String> words) {
  private static final int MAX_LENGTH = 1000;
  private static final int LAST_CASED = 0x1FFFF;

  /** Where the parts of a name meet without a separator, as in loanRate, XMLFile and line2. */
  private static final Pattern JOINT =
      Pattern.compile(
          "(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})"
              + "|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");

  private static final Supplier<Map<Integer, List<Integer>>> OTHER_CASES =
      Suppliers.memoize(
          () ->
              IntStream.rangeClosed(0, LAST_CASED)
                  .filter(it -> WordScanner.fold(it) != it)
                  .boxed()
                  .collect(Collectors.groupingBy(WordScanner::fold)));

  static Phrase of(String text) {
    if (text.codePointCount(0, text.length()) > MAX_LENGTH) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("the text of a search may have at most " + MAX_LENGTH + " characters")
          .hint("Search for a word or a shorter phrase.");
    }
    return new Phrase(wordsOf(text));
  }

  boolean isIn(String text) {
    return Collections.indexOfSubList(wordsOf(text), words) >= 0;
  }

  boolean isInName(String name) {
    return isIn(name) || isIn(JOINT.matcher(name).replaceAll(" "));
  }

  /**
   * A regular expression that matches every text with the phrase in it, and few others. It names
   * each case of each letter, so it means the same in any locale.
   */
  String pattern() {
    return words.stream()
        .map(word -> word.codePoints().mapToObj(Phrase::anyCase).collect(Collectors.joining()))
        .collect(Collectors.joining("[^0-9A-Za-z]*"));
  }

  private static String anyCase(int folded) {
    StringBuilder cases = new StringBuilder("[").appendCodePoint(folded);
    OTHER_CASES.get().getOrDefault(folded, List.of()).forEach(cases::appendCodePoint);
    return cases.append(']').toString();
  }

  /** An empty one stands for a break. */
  private static List<String> wordsOf(String text) {
    List<String> words = new ArrayList<>();
    WordScanner scanner = new WordScanner();
    scanner.start(text);
    while (scanner.advance()) {
      if (scanner.followsBreak()) {
        words.add("");
      }
      words.add(scanner.word().toString());
    }
    return words;
  }
}
