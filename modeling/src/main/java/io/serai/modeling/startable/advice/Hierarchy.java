package io.serai.modeling.startable.advice;

import java.util.ArrayList;
import java.util.List;

/**
 * Columns of which each determines those that are coarser. It may have one level.
 *
 * @param levels the most wanted first
 */
record Hierarchy(List<Candidate> levels) {
  /** Puts each candidate, the most wanted first, into the first hierarchy that it fits. */
  static List<Hierarchy> among(List<Candidate> ranked) {
    List<Hierarchy> found = new ArrayList<>();
    for (Candidate candidate : ranked) {
      found.stream()
          .filter(it -> it.fits(candidate))
          .findFirst()
          .ifPresentOrElse(
              it -> it.levels.add(candidate),
              () -> found.add(new Hierarchy(new ArrayList<>(List.of(candidate)))));
    }
    return found;
  }

  Candidate mostWanted() {
    return levels.get(0);
  }

  Demand demand() {
    return levels.stream().map(Candidate::demand).reduce(Demand.NONE, Demand::plus);
  }

  /** Of twins, only the more wanted. */
  List<Candidate> coarseToFine() {
    List<Candidate> distinct = new ArrayList<>();
    for (Candidate level : levels) {
      if (distinct.stream().noneMatch(level::isTwinOf)) {
        distinct.add(level);
      }
    }
    distinct.sort(Candidate.COARSEST_FIRST);
    return distinct;
  }

  private boolean fits(Candidate candidate) {
    return levels.stream().allMatch(it -> it.determines(candidate) || candidate.determines(it));
  }
}
