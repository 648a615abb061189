package io.serai.routes.load;

import io.serai.routes.record.Records.Form;
import java.nio.CharBuffer;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;

/** The cell that a reader has just given, and what it looks like. One serves a whole pass. */
final class Cell {
  /** The length of the longest word for true, false or NULL. */
  static final int MAX_WORD = 5;

  private static final String[] TRUE_WORDS = {"true", "t", "yes", "y", "on"};
  private static final String[] FALSE_WORDS = {"false", "f", "no", "n", "off"};

  final NumberScanner number = new NumberScanner();
  final MomentScanner moment = new MomentScanner();

  private final char[][] nulls;
  private final DatePattern[] patterns;

  private Form form = Form.SPELT;
  private char[] text = {};
  private int givenFrom;
  private int givenEnd;
  private int from;
  private int end;
  private Shape shape = Shape.EMPTY;
  private Spelling spelling = Spelling.PLAIN;
  private boolean truth;

  Cell(Settings settings) {
    this.nulls = settings.nulls().stream().map(String::toCharArray).toArray(char[][]::new);
    this.patterns = settings.patterns().toArray(DatePattern[]::new);
  }

  Form form() {
    return form;
  }

  Shape shape() {
    return shape;
  }

  Spelling spelling() {
    return spelling;
  }

  /** The value of a word for true or false. */
  boolean truth() {
    return truth;
  }

  char[] text() {
    return text;
  }

  int from(boolean trimmed) {
    return trimmed ? from : givenFrom;
  }

  int end(boolean trimmed) {
    return trimmed ? end : givenEnd;
  }

  /** Without the spaces around it. */
  String value() {
    return new String(text, from, end - from);
  }

  /** Whether it is blank and yet was not left out, as {@code ""} in JSON is. */
  boolean isBlank() {
    return from == end && (form == Form.STRING || givenFrom < givenEnd);
  }

  /** Finds only whether it is empty. */
  void take(Form given, char[] chars, int start, int length) {
    int first = start;
    int last = start + length;
    givenFrom = first;
    givenEnd = last;
    while (first < last && isSpace(chars[first])) {
      first++;
    }
    while (first < last && isSpace(chars[last - 1])) {
      last--;
    }
    form = given;
    text = chars;
    from = first;
    end = last;
    spelling = Spelling.PLAIN;
    shape = first == last || isListedNull() ? Shape.EMPTY : Shape.TEXT;
  }

  /** Finds the shape of the cell that was taken. */
  void scan(boolean mayBeDate) {
    if (shape == Shape.EMPTY) {
      return;
    }
    if (form == Form.JSON) {
      shape = Shape.JSON;
    } else if (!mayBeDate || patterns.length == 0 || form == Form.MOMENT || !scanPatterns()) {
      shape = scanSpelt(mayBeDate);
    }
  }

  private Shape scanSpelt(boolean mayBeDate) {
    char first = text[from];
    if (Character.isLetter(first) || first == '\\') {
      return end - from <= MAX_WORD ? scanWord() : scanMoment();
    }
    // A shortcut for the commonest date, which the scanner of numbers would read in vain.
    if (end - from >= 10 && text[from + 4] == '-' && text[from + 7] == '-') {
      return scanMoment();
    }
    Shape found =
        form == Form.NUMBER ? number.scanPlain(text, from, end) : number.scan(text, from, end);
    if (found == Shape.TEXT) {
      return scanMoment();
    }
    spelling = number.spelling();
    boolean mayBeCompact = mayBeDate && found == Shape.INTEGER && end - from == 8;
    return mayBeCompact && moment.takeCompact(number.unscaled()) ? Shape.COMPACT_DATE : found;
  }

  private Shape scanMoment() {
    Shape found = moment.scan(text, from, end);
    spelling = found == Shape.TEXT ? Spelling.PLAIN : moment.spelling();
    return found;
  }

  private boolean scanPatterns() {
    for (DatePattern pattern : patterns) {
      TemporalAccessor parsed = pattern.parse(CharBuffer.wrap(text, from, end - from));
      if (parsed != null) {
        shape = moment.take(parsed);
        if (shape == Shape.DATE && number.scan(text, from, end) == Shape.INTEGER) {
          shape = Shape.COMPACT_DATE;
        }
        return true;
      }
    }
    return false;
  }

  private Shape scanWord() {
    for (int i = 0; i < TRUE_WORDS.length; i++) {
      truth = spells(text, from, end, TRUE_WORDS[i]);
      if (truth || spells(text, from, end, FALSE_WORDS[i])) {
        return i == 0 ? Shape.TRUTH : Shape.TRUTH_WORD;
      }
    }
    boolean isMarker = spells(text, from, end, "null") || spells(text, from, end, "\\n");
    return isMarker ? Shape.MARKER : Shape.TEXT;
  }

  private boolean isListedNull() {
    for (char[] marker : nulls) {
      if (Arrays.equals(marker, 0, marker.length, text, from, end)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a word for true, false or NULL starts with it. */
  static boolean mayStartWord(char c) {
    return switch (Character.toLowerCase(c)) {
      case 't', 'f', 'y', 'n', 'o', '\\' -> true;
      default -> false;
    };
  }

  static boolean isSpace(char c) {
    return c <= ' ' ? c == ' ' || c == '\t' : c == '\u00A0' || c == '\u202F';
  }

  /** Whether the text is this lower-case word, in any case. */
  static boolean spells(char[] text, int from, int end, String word) {
    boolean same = end - from == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = Character.toLowerCase(text[from + i]) == word.charAt(i);
    }
    return same;
  }
}
