package io.serai.sql.syntax;

import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Expression.LiteralKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text that has been parsed, with holes in place of some constants. Any text that fills the holes
 * with plain digits and plain strings has the same tokens but for those, and need not be parsed.
 */
public final class Stencil {
  private static final char QUOTE = '\'';

  /** What lies before, between and after the holes. */
  private final List<String> pieces;

  private final List<LiteralKind> holes;

  private Stencil(List<String> pieces, List<LiteralKind> holes) {
    this.pieces = pieces;
    this.holes = holes;
  }

  /** Takes constants of the text, in their order. Null unless all are written plainly. */
  public static @Nullable Stencil of(String text, List<Literal> constants) {
    // Positions count code points.
    if (text.codePointCount(0, text.length()) < text.length()) {
      return null;
    }
    List<String> pieces = new ArrayList<>();
    int from = 0;
    for (Literal constant : constants) {
      int start = constant.position() - 1;
      if (start < from || !constant.equals(read(constant.kind(), text, start))) {
        return null;
      }
      pieces.add(text.substring(from, start));
      from = endOf(constant);
    }
    pieces.add(text.substring(from));
    return new Stencil(pieces, constants.stream().map(Literal::kind).toList());
  }

  /** A hash of all but a text's digits and strings, so the same for all that fit one stencil. */
  public static int hashOf(String text) {
    int hash = 0;
    boolean isQuoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      isQuoted ^= c == QUOTE;
      // The digits of names count, so that t1 and t2 differ.
      if (!isQuoted && Characters.isDigit(c) && (i == 0 || !isInWord(text.charAt(i - 1)))) {
        i = endOfDigits(text, i) - 1;
      } else if (!isQuoted) {
        hash = 31 * hash + c;
      }
    }
    return hash;
  }

  /** The constants with which a text fills the holes; null if it does not fit. */
  public @Nullable List<Literal> constantsOf(String text) {
    List<Literal> constants = new ArrayList<>(holes.size());
    int at = 0;
    for (int i = 0; i < holes.size(); i++) {
      String piece = pieces.get(i);
      Literal constant =
          text.regionMatches(at, piece, 0, piece.length())
              ? read(holes.get(i), text, at + piece.length())
              : null;
      if (constant == null) {
        return null;
      }
      constants.add(constant);
      at = endOf(constant);
    }
    String last = pieces.get(holes.size());
    return at + last.length() == text.length() && text.endsWith(last) ? constants : null;
  }

  /** Null unless a plain constant of the kind begins there. */
  private static @Nullable Literal read(LiteralKind kind, String text, int start) {
    if (kind == LiteralKind.INTEGER) {
      int end = endOfDigits(text, start);
      return end == start ? null : new Literal(kind, text.substring(start, end), start + 1);
    }
    if (kind != LiteralKind.STRING || start >= text.length() || text.charAt(start) != QUOTE) {
      return null;
    }
    for (int end = start + 1; end < text.length(); end++) {
      char c = text.charAt(end);
      if (c == QUOTE) {
        return new Literal(kind, text.substring(start + 1, end), start + 1);
      }
      if (c == 0 || Character.isSurrogate(c)) {
        break;
      }
    }
    return null;
  }

  private static int endOf(Literal constant) {
    int quotes = constant.kind() == LiteralKind.STRING ? 2 : 0;
    return constant.position() - 1 + constant.text().length() + quotes;
  }

  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && Characters.isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isInWord(char c) {
    return Characters.startsWord(c) || Characters.isDigit(c);
  }
}
