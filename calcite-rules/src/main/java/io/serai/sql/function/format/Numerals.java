package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.sql.function.text.Slices;

/** Roman numerals, and the endings of ordinal numbers. */
final class Numerals {
  static final int MAX_ROMAN = 3999;

  private static final String[] SYMBOLS = "M CM D CD C XC L XL X IX V IV I".split(" ", -1);
  private static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
  private static final String[] ENDINGS = {"TH", "ST", "ND", "RD"};

  private Numerals() {}

  static String roman(int number) {
    StringBuilder numeral = new StringBuilder();
    int left = number;
    for (int i = 0; i < VALUES.length; i++) {
      numeral.append(SYMBOLS[i].repeat(left / VALUES[i]));
      left %= VALUES[i];
    }
    return numeral.toString();
  }

  /** Writes the ending for a number that ends in these two digits. */
  static void appendOrdinal(long lastDigits, boolean lowerCase, Heap out) {
    int units = (int) (lastDigits % 10);
    String ending = ENDINGS[lastDigits / 10 == 1 || units >= ENDINGS.length ? 0 : units];
    appendLetters(ending, lowerCase ? 0 : ending.length(), out);
  }

  /** Writes a word in capitals, of which only so many stay capitals. */
  static void appendLetters(String capitals, int kept, Heap out) {
    for (int i = 0; i < capitals.length(); i++) {
      Slices.append(i < kept ? capitals.charAt(i) : Character.toLowerCase(capitals.charAt(i)), out);
    }
  }
}
