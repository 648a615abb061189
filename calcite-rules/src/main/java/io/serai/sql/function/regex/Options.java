package io.serai.sql.function.regex;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;

/** The option letters of a regular expression, given beside it or at its start. */
record Options(int bits) {
  static final int ANY_CASE = 1;

  /** A dot and a negated bracket do not match a line break. */
  static final int STOPS_AT_LINES = 2;

  /** {@code ^} and {@code $} also match beside a line break. */
  static final int ANCHORS_AT_LINES = 4;

  static final int EXPANDED = 8;
  static final int LITERAL = 16;
  static final int GLOBAL = 32;

  static final Options NONE = new Options(0);
  static final Options IGNORING_CASE = new Options(ANY_CASE);

  private static final int LINES = STOPS_AT_LINES | ANCHORS_AT_LINES;

  /** The letters that a function takes as an argument. */
  static Options parse(String letters) {
    Options options = NONE;
    for (int letter : letters.codePoints().toArray()) {
      if (letter != 'g' && !isLetter(letter)) {
        throw SqlState.INVALID_PARAMETER_VALUE.error(
            "invalid regular expression option: \"" + Character.toString(letter) + '"');
      }
      options = options.with(letter);
    }
    return options;
  }

  /** Whether a pattern may start with this option. */
  static boolean isLetter(int letter) {
    return "bceimnpqstwx".indexOf(letter) >= 0;
  }

  boolean has(int option) {
    return (bits & option) != 0;
  }

  Options with(int letter) {
    return new Options(
        switch (letter) {
          case 'g' -> bits | GLOBAL;
          case 'i' -> bits | ANY_CASE;
          case 'c' -> bits & ~ANY_CASE;
          case 'm', 'n' -> bits | LINES;
          case 'p' -> (bits & ~LINES) | STOPS_AT_LINES;
          case 'w' -> (bits & ~LINES) | ANCHORS_AT_LINES;
          case 's' -> bits & ~LINES;
          case 'q' -> bits | LITERAL;
          case 'x' -> bits | EXPANDED;
          case 't' -> bits & ~EXPANDED;
          default ->
              throw SeraiException.unsupported(
                      "the regular expression option \"" + Character.toString(letter) + '"')
                  .hint("Write the pattern in the default syntax.");
        });
  }
}
