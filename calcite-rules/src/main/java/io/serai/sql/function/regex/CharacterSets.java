package io.serai.sql.function.regex;

import io.serai.core.error.SeraiException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads bracket expressions and class escapes. The classes are those of the C.UTF-8 locale. */
final class CharacterSets {
  private final Cursor in;
  private final Options options;

  CharacterSets(Cursor in, Options options) {
    this.in = in;
    this.options = options;
  }

  static boolean isWord(int point) {
    return point == '_' || isAlphanumeric(point);
  }

  static boolean isSpace(int point) {
    return point == ' '
        || (point >= '\t' && point <= '\r')
        || (point > 127 && Character.isWhitespace(point));
  }

  IntPredicate single(int point) {
    return options.has(Options.ANY_CASE)
        ? new Either(Character.toLowerCase(point), Character.toUpperCase(point))
        : new Either(point, point);
  }

  /** All characters but some, and but a line break if the options say so. */
  IntPredicate allBut(IntPredicate excluded) {
    return (options.has(Options.STOPS_AT_LINES) ? excluded.or(single('\n')) : excluded).negate();
  }

  /** After a backslash: takes a class such as {@code \d}, or takes nothing and gives null. */
  @Nullable IntPredicate classEscape() {
    IntPredicate set =
        switch (in.peek()) {
          case 'd', 'D' -> named("digit");
          case 's', 'S' -> named("space");
          case 'w', 'W' -> named("word");
          default -> null;
        };
    return set != null && Character.isUpperCase(in.take()) ? set.negate() : set;
  }

  /** After an opening bracket: takes the rest of the expression. */
  IntPredicate bracket(int groupsSoFar) {
    boolean negated = in.accept("^");
    List<IntPredicate> members = new ArrayList<>();
    do {
      members.add(member(members.isEmpty(), groupsSoFar));
    } while (!in.accept("]"));
    IntPredicate union = point -> members.stream().anyMatch(member -> member.test(point));
    return negated ? allBut(union) : union;
  }

  private IntPredicate member(boolean first, int groupsSoFar) {
    if (!first && isAtRange()) {
      throw badRange();
    }
    IntPredicate whole = wholeClass();
    if (whole != null) {
      return whole;
    }
    int low = character(groupsSoFar);
    if (!isAtRange()) {
      return single(low);
    }
    in.take();
    int high = wholeClass() == null ? character(groupsSoFar) : Cursor.END;
    if (high < low) {
      throw badRange();
    }
    IntPredicate range = point -> point >= low && point <= high;
    return options.has(Options.ANY_CASE) ? inAnyCase(range) : range;
  }

  private boolean isAtRange() {
    return in.isAt("-") && !in.isAt("-]");
  }

  private @Nullable IntPredicate wholeClass() {
    if (in.accept("[:")) {
      return named(enclosed(":]"));
    }
    if (in.accept("[=")) {
      return single(element(enclosed("=]")));
    }
    int start = in.position();
    IntPredicate escaped = in.accept("\\") ? classEscape() : null;
    if (escaped == null) {
      in.moveTo(start);
    }
    return escaped;
  }

  private int character(int groupsSoFar) {
    if (in.accept("[.")) {
      return element(enclosed(".]"));
    }
    if (in.accept("\\")) {
      if (in.backReference(groupsSoFar) > 0) {
        throw Cursor.badEscape();
      }
      return in.escapedCharacter();
    }
    if (in.peek() == Cursor.END) {
      throw unbalanced();
    }
    return in.take();
  }

  private String enclosed(String terminator) {
    String name = in.takeUntil(terminator);
    if (!in.accept(terminator)) {
      throw unbalanced();
    }
    return name;
  }

  private static int element(String name) {
    if (name.codePointCount(0, name.length()) == 1) {
      return name.codePointAt(0);
    }
    throw name.matches("[-\\w]+")
        ? SeraiException.unsupported("naming a character in a regular expression")
            .hint("Write the character itself in place of \"" + name + "\".")
        : Cursor.invalid("invalid collating element");
  }

  private IntPredicate named(String name) {
    boolean anyLetter = options.has(Options.ANY_CASE) && name.matches("upper|lower");
    return switch (anyLetter ? "alpha" : name) {
      case "alnum" -> CharacterSets::isAlphanumeric;
      case "alpha" -> point -> isAlphanumeric(point) && !Cursor.isDigit(point);
      case "ascii" -> point -> point < 128;
      case "blank" -> new Either(' ', '\t');
      case "cntrl" -> Character::isISOControl;
      case "digit" -> Cursor::isDigit;
      case "graph" -> CharacterSets::isVisible;
      case "lower" -> it -> Character.isLowerCase(it) || Character.toUpperCase(it) != it;
      case "print" -> CharacterSets::isPrintable;
      case "punct" -> point -> isVisible(point) && !isAlphanumeric(point);
      case "space" -> CharacterSets::isSpace;
      case "upper" -> it -> Character.isUpperCase(it) || Character.toLowerCase(it) != it;
      case "word" -> CharacterSets::isWord;
      case "xdigit" -> point -> point < 128 && Character.digit(point, 16) >= 0;
      default -> throw Cursor.invalid("invalid character class");
    };
  }

  private static IntPredicate inAnyCase(IntPredicate set) {
    return point -> {
      int lower = Character.toLowerCase(point);
      int upper = Character.toUpperCase(point);
      return set.test(point)
          || (set.test(lower) && Character.toUpperCase(lower) == point)
          || (set.test(upper) && Character.toLowerCase(upper) == point);
    };
  }

  private static boolean isAlphanumeric(int point) {
    return Character.isAlphabetic(point) || Character.isDigit(point);
  }

  private static boolean isPrintable(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  private static boolean isVisible(int point) {
    return isPrintable(point) && !isSpace(point);
  }

  private static SeraiException badRange() {
    return Cursor.invalid("invalid character range");
  }

  private static SeraiException unbalanced() {
    return Cursor.invalid("brackets [] not balanced");
  }

  /** A record, so that a letter that a pattern repeats is one set. */
  private record Either(int one, int other) implements IntPredicate {
    @Override
    public boolean test(int point) {
      return point == one || point == other;
    }
  }
}
