package io.serai.modeling.startable.advice;

import java.util.ArrayList;
import java.util.List;

/** The rule that a few columns take most of the filters. */
final class Pareto {
  static final double SHARE = 0.8;

  private Pareto() {}

  /** The first of the candidates, as far as it takes to reach that share of their filters. */
  static List<Candidate> vitalFew(List<Candidate> ranked) {
    long all = ranked.stream().mapToLong(it -> it.demand().filters()).sum();
    List<Candidate> few = new ArrayList<>();
    for (long covered = 0; covered < SHARE * all; ) {
      Candidate next = ranked.get(few.size());
      few.add(next);
      covered += next.demand().filters();
    }
    return few;
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }
}
