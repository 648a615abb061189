package io.serai.sql.function.format;

import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A template of {@code to_char} for numbers or of {@code to_number}, read once. */
final class NumberTemplate {
  private static final Map<String, Symbol> SYMBOLS = symbols();

  final List<Item> items = new ArrayList<>();

  /** The places before and after the point, and after V. */
  int whole;

  int fraction;
  int shift;

  /** The first place that shows a leading zero, counted from 0; and the one after the last 0. */
  int firstZero = Integer.MAX_VALUE;

  int zerosEnd;

  /** How many places precede S, if the point does not. */
  int placesBeforeSign = -1;

  private final Set<Symbol> present = EnumSet.noneOf(Symbol.class);

  /** What a template is made of. */
  enum Symbol {
    DIGIT("9"),
    ZERO("0"),
    POINT(". D"),
    COMMA(", G"),
    CURRENCY("L"),
    SIGN("S"),
    MINUS("MI"),
    PLUS("PL"),
    PLUS_OR_MINUS("SG"),
    BRACKETS("PR"),
    ROMAN("RN"),
    ORDINAL("TH"),
    SHIFT("V"),
    EXPONENT("EEEE"),
    NO_PADDING("FM"),
    IGNORED("B C SP"),
    TEXT("");

    private final String spellings;

    Symbol(String spellings) {
      this.spellings = spellings;
    }
  }

  /** A symbol as it was spelled, or some text. */
  record Item(Symbol symbol, String text) {
    boolean isLowerCase() {
      return Character.isLowerCase(text.charAt(0));
    }
  }

  NumberTemplate(String text) {
    TemplateReader in = new TemplateReader(text);
    while (in.hasMore()) {
      String spelling = in.accept(SYMBOLS.keySet());
      Symbol symbol = SYMBOLS.get(spelling);
      if (symbol == null) {
        items.add(new Item(Symbol.TEXT, in.literal()));
      } else {
        check(symbol, spelling);
        count(symbol);
        present.add(symbol);
        items.add(new Item(symbol, spelling));
      }
    }
  }

  boolean has(Symbol symbol) {
    return present.contains(symbol);
  }

  /** Whether MI or SG gives a minus sign a place of its own. */
  boolean placesMinus() {
    return has(Symbol.MINUS) || has(Symbol.PLUS_OR_MINUS);
  }

  boolean placesSign() {
    return placesMinus() || has(Symbol.PLUS);
  }

  boolean hasLeadingZeros() {
    return firstZero != Integer.MAX_VALUE;
  }

  private void count(Symbol symbol) {
    if (symbol == Symbol.SIGN && !has(Symbol.POINT)) {
      placesBeforeSign = whole;
    } else if (symbol == Symbol.DIGIT && has(Symbol.SHIFT)) {
      shift++;
    } else if (symbol == Symbol.DIGIT || symbol == Symbol.ZERO) {
      if (has(Symbol.POINT)) {
        fraction++;
      } else {
        firstZero = symbol == Symbol.ZERO ? Math.min(firstZero, whole) : firstZero;
        whole++;
      }
      zerosEnd = symbol == Symbol.ZERO ? whole + fraction : zerosEnd;
    }
  }

  private void check(Symbol symbol, String spelling) {
    boolean signed = has(Symbol.SIGN) || has(Symbol.BRACKETS) || placesSign();
    boolean clashes =
        switch (symbol) {
          case DIGIT, ZERO -> has(Symbol.BRACKETS);
          case POINT -> has(Symbol.POINT) || has(Symbol.SHIFT);
          case SHIFT -> has(Symbol.POINT);
          case SIGN -> signed;
          case MINUS, PLUS, PLUS_OR_MINUS -> has(Symbol.SIGN);
          case BRACKETS -> has(Symbol.SIGN) || placesSign();
          case EXPONENT ->
              signed || has(Symbol.NO_PADDING) || has(Symbol.ROMAN) || has(Symbol.SHIFT);
          default -> false;
        };
    if (clashes || has(Symbol.EXPONENT)) {
      throw SqlState.SYNTAX_ERROR
          .error("\"" + spelling + "\" cannot follow what is before it in this number format")
          .hint("A format has one decimal point or V and one kind of sign, with PR or EEEE last.");
    }
  }

  private static Map<String, Symbol> symbols() {
    Map<String, Symbol> symbols = new HashMap<>();
    for (Symbol symbol : EnumSet.complementOf(EnumSet.of(Symbol.TEXT))) {
      Stream.of(symbol.spellings.split(" ", -1)).forEach(spelling -> symbols.put(spelling, symbol));
    }
    return TemplateReader.keywords(symbols);
  }
}
