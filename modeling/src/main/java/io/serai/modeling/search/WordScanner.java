package io.serai.modeling.search;

/**
 * Cuts a text into words: runs of letters and digits, in one letter case. A character of a script
 * that is written without spaces is a word by itself.
 */
final class WordScanner {
  /** Stands between the parts of a value, such as an array's elements. No phrase crosses it. */
  static final char BREAK = 0;

  private final StringBuilder word = new StringBuilder();
  private String text = "";
  private int at;
  private boolean followsBreak;

  void start(String next) {
    text = next;
    at = 0;
  }

  /** Moves to the next word, and returns false if there is none. */
  boolean advance() {
    word.setLength(0);
    followsBreak = false;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      boolean isInWord = isInWord(character);
      boolean standsAlone = isInWord && standsAlone(character);
      if (!word.isEmpty() && (!isInWord || standsAlone)) {
        break;
      }
      at += Character.charCount(character);
      followsBreak |= character == BREAK;
      if (isInWord) {
        word.appendCodePoint(fold(character));
      }
      if (standsAlone) {
        break;
      }
    }
    return !word.isEmpty();
  }

  /** It changes at the next {@link #advance}. */
  StringBuilder word() {
    return word;
  }

  boolean followsBreak() {
    return followsBreak;
  }

  /** By way of the upper case, so that both of the Greek small sigmas become one. */
  static int fold(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }

  private static boolean isInWord(int character) {
    return Character.isAlphabetic(character) || Character.isDigit(character);
  }

  private static boolean standsAlone(int character) {
    boolean isKana = character >= 0x3040 && character <= 0x30FF;
    return isKana || (character > 0x3000 && Character.isIdeographic(character));
  }
}
