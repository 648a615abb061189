package io.serai.sql.function.regex;

import java.util.ArrayList;
import java.util.List;

/** The automata of one pattern, which share a subject and a bound on their memory. */
final class Machines {
  private static final int MAX_TABLE_BYTES = 1 << 20;

  final Nfa nfa = new Nfa();
  final Subject subject = new Subject();

  private final List<Dfa> all = new ArrayList<>();
  private int tableBytes;

  /** Finds where the matches that begin at a position end. */
  Dfa forward(Nfa.Fragment fragment) {
    return add(new Dfa(this, fragment, true, false));
  }

  /** Finds where the matches that end at a position begin. */
  Dfa backward(Nfa.Fragment fragment) {
    return add(new Dfa(this, fragment, false, false));
  }

  /** Finds where any match ends or, going backward, begins. */
  Dfa floating(Nfa.Fragment fragment, boolean forward) {
    return add(new Dfa(this, fragment, forward, true));
  }

  void hold(int bytes) {
    tableBytes += bytes;
    if (tableBytes > MAX_TABLE_BYTES) {
      all.forEach(Dfa::forget);
      tableBytes = 0;
    }
  }

  private Dfa add(Dfa dfa) {
    all.add(dfa);
    return dfa;
  }
}
