package io.serai.sql.function.regex;

import java.util.Arrays;

/** Where the whole match, which is group 0, and each group begin and end. */
final class Captures {
  final Subject subject;
  final Positions candidates = new Positions();

  private final int[] bounds;

  Captures(Subject subject, int groups) {
    this.subject = subject;
    this.bounds = new int[2 * (groups + 1)];
  }

  /** {@link Dfa#NONE} if the group took no part in the match. */
  int start(int group) {
    return bounds[2 * group];
  }

  int end(int group) {
    return bounds[2 * group + 1];
  }

  void set(int group, int from, int to) {
    bounds[2 * group] = from;
    bounds[2 * group + 1] = to;
  }

  void clear(Part part) {
    subject.spend(1 + part.groups.length / Dfa.STATES_PER_STEP);
    for (int group : part.groups) {
      set(group, Dfa.NONE, Dfa.NONE);
    }
  }

  void clear() {
    Arrays.fill(bounds, Dfa.NONE);
    candidates.truncate(0);
  }
}
