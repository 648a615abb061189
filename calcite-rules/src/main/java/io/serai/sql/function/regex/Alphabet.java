package io.serai.sql.function.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Numbers the characters, giving one symbol to all that a pattern cannot tell apart. */
final class Alphabet {
  private static final int REMEMBERED = 256;

  private final Map<IntPredicate, Integer> sets = new HashMap<>();
  private final Map<BitSet, Integer> symbols = new HashMap<>();
  private final List<BitSet> setsOfSymbol = new ArrayList<>();
  private final int[] recentPoints = new int[REMEMBERED];
  private final int[] recentSymbols = new int[REMEMBERED];

  Alphabet() {
    Arrays.fill(recentPoints, -1);
  }

  /** The number of a set. All must be added before any symbol is asked for. */
  int add(IntPredicate set) {
    return sets.computeIfAbsent(set, unused -> sets.size());
  }

  int symbolOf(int point) {
    int slot = point & (REMEMBERED - 1);
    if (recentPoints[slot] != point) {
      recentPoints[slot] = point;
      recentSymbols[slot] = classify(point);
    }
    return recentSymbols[slot];
  }

  boolean contains(int set, int symbol) {
    return setsOfSymbol.get(symbol).get(set);
  }

  private int classify(int point) {
    BitSet containing = new BitSet();
    sets.forEach((set, number) -> containing.set(number, set.test(point)));
    int symbol = symbols.computeIfAbsent(containing, unused -> symbols.size());
    if (symbol == setsOfSymbol.size()) {
      setsOfSymbol.add(containing);
    }
    return symbol;
  }
}
