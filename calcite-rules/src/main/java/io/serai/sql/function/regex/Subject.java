package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.sql.function.text.CodePoints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The text being searched, what holds at each of its positions, and the work that may still be
 * spent on it. Positions count bytes from 0.
 *
 * <p>Work is counted in steps that depend only on the pattern and the text. So a row that runs out
 * of them does so again when it is deleted, and takes its error with it.
 */
final class Subject {
  static final int FIRST_LOOKAROUND = Fact.ALL.length;

  /** The facts that hold nowhere between two characters. */
  static final long AT_THE_ENDS = 1L << Fact.START.number() | 1L << Fact.END.number();

  static final long STEPS_PER_BYTE = 256;

  private static final long BASE_STEPS = 2_000_000;

  private final Heap inline = new Heap();
  private final List<Surroundings> lookarounds = new ArrayList<>();
  private byte[] bytes = inline.bytes();
  private int offset;
  private int length;
  private long stepsLeft;
  private long lookaroundsKnown;

  /** What can be told from the characters beside a position. */
  enum Fact {
    START("\\A"),
    END("\\Z"),
    LINE_START(),
    LINE_END(),
    WORD_START("\\m", "[[:<:]]"),
    WORD_END("\\M", "[[:>:]]"),
    BOUNDARY("\\y"),
    NO_BOUNDARY("\\Y");

    private static final Fact[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> spellings;

    Fact(String... spellings) {
      this.spellings = List.of(spellings);
    }

    @SuppressWarnings("EnumOrdinal")
    int number() {
      return ordinal();
    }
  }

  /** One pass over the text finds every position at which a lookaround matches. */
  private record Surroundings(Dfa scanner, boolean negated, BitSet matches) {}

  void addLookaround(Dfa scanner, boolean negated) {
    lookarounds.add(new Surroundings(scanner, negated, new BitSet()));
  }

  void load(long text, Heap heap) {
    length = Words.length(text);
    if (Words.inHeap(text)) {
      bytes = heap.bytes();
      offset = Words.offset(text);
    } else {
      inline.truncate(0);
      Words.append(text, heap, inline);
      bytes = inline.bytes();
      offset = 0;
    }
    stepsLeft = BASE_STEPS + STEPS_PER_BYTE * (length + 1L);
    lookaroundsKnown = 0;
  }

  int length() {
    return length;
  }

  int pointAt(int position) {
    return CodePoints.at(bytes, offset + position);
  }

  int next(int position) {
    return CodePoints.next(bytes, offset + position) - offset;
  }

  int previous(int position) {
    return CodePoints.previous(bytes, offset + position) - offset;
  }

  /**
   * Moves towards a position, in either direction, over the ASCII characters whose bits are set.
   */
  int skip(long[] ascii, int from, int to) {
    int at = from;
    while (at < to && isAmong(ascii, bytes[offset + at])) {
      at++;
    }
    while (at > to && isAmong(ascii, bytes[offset + at - 1])) {
      at--;
    }
    return at;
  }

  void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("regular expression takes too many steps to match")
          .hint("Use fewer back references or nested repetitions, or a shorter text.");
    }
  }

  /** Which of some facts hold at a position, a bit for each. */
  long facts(long asked, int position) {
    long holding = 0;
    for (long rest = asked; rest != 0; rest &= rest - 1) {
      int fact = Long.numberOfTrailingZeros(rest);
      boolean holds =
          fact < FIRST_LOOKAROUND ? holds(Fact.ALL[fact], position) : surrounds(fact, position);
      holding |= holds ? 1L << fact : 0;
    }
    return holding;
  }

  private static boolean isAmong(long[] ascii, byte part) {
    return part >= 0 && (ascii[part >> 6] >>> part & 1) != 0;
  }

  private boolean holds(Fact fact, int at) {
    return switch (fact) {
      case START -> at == 0;
      case END -> at == length;
      case LINE_START -> at == 0 || bytes[offset + at - 1] == '\n';
      case LINE_END -> at == length || bytes[offset + at] == '\n';
      case WORD_START -> !isAfterWord(at) && isBeforeWord(at);
      case WORD_END -> isAfterWord(at) && !isBeforeWord(at);
      case BOUNDARY -> isAfterWord(at) != isBeforeWord(at);
      case NO_BOUNDARY -> isAfterWord(at) == isBeforeWord(at);
    };
  }

  private boolean surrounds(int fact, int position) {
    Surroundings lookaround = lookarounds.get(fact - FIRST_LOOKAROUND);
    if ((lookaroundsKnown & 1L << fact) == 0) {
      lookaroundsKnown |= 1L << fact;
      lookaround.scanner.markAll(lookaround.matches);
    }
    return lookaround.matches.get(position) != lookaround.negated;
  }

  private boolean isAfterWord(int position) {
    return position > 0 && CharacterSets.isWord(pointAt(previous(position)));
  }

  private boolean isBeforeWord(int position) {
    return position < length && CharacterSets.isWord(pointAt(position));
  }
}
