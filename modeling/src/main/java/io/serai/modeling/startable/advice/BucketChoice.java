package io.serai.modeling.startable.advice;

import static java.util.stream.Collectors.joining;

import io.serai.modeling.startable.advice.Advice.Choice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Stages 3 and 4. Buckets are taken a hierarchy at a time, the most filtered first, and each from
 * coarse to fine. A fine level scatters all that follows it, so only the last hierarchy has all.
 */
final class BucketChoice {
  private static final int MOST_HIERARCHIES = 4;

  /** A hierarchy needs one of these shares of what the most wanted has. */
  private static final double SHARE_OF_FILTERS = 0.5;

  private static final double SHARE_OF_USES = 0.25;

  /** What a finer level needs of the best level's filters, if other buckets follow it. */
  private static final double SHARE_FOR_A_FINER_LEVEL = 0.75;

  private BucketChoice() {}

  static List<Choice> choose(List<Candidate> ranked, List<Choice> partition) {
    List<Hierarchy> wanted =
        wanted(Hierarchy.among(ranked.stream().filter(it -> divides(it, partition)).toList()));
    List<Hierarchy> repeating =
        wanted.stream()
            .filter(it -> !it.mostWanted().isNearlyUnique())
            .limit(MOST_HIERARCHIES)
            .toList();
    List<Choice> chosen = new ArrayList<>();
    for (int rank = 0; rank < repeating.size(); rank++) {
      Hierarchy hierarchy = repeating.get(rank);
      List<Candidate> levels = hierarchy.coarseToFine();
      int count = rank == repeating.size() - 1 ? levels.size() : depth(hierarchy, levels);
      for (int level = 0; level < count; level++) {
        if (divides(levels.get(level), chosen)) {
          chosen.add(new Choice(levels.get(level), reason(hierarchy, levels, level, count)));
        }
      }
    }
    wanted.stream()
        .map(Hierarchy::mostWanted)
        .filter(Candidate::isNearlyUnique)
        .findFirst()
        .ifPresent(
            it ->
                chosen.add(
                    new Choice(
                        it,
                        counts(it.demand())
                            + "; last, since it is nearly unique and leaves nothing to order")));
    return chosen;
  }

  /** Whether it tells any rows apart that the chosen columns do not. */
  private static boolean divides(Candidate candidate, List<Choice> chosen) {
    return !candidate.spread().isConstant()
        && chosen.stream()
            .map(Choice::candidate)
            .noneMatch(it -> it.equals(candidate) || it.determines(candidate));
  }

  private static List<Hierarchy> wanted(List<Hierarchy> all) {
    long filters = all.stream().mapToLong(it -> it.demand().filters()).max().orElse(0);
    long uses = all.stream().mapToLong(it -> it.demand().uses()).max().orElse(0);
    return all.stream()
        .filter(
            it ->
                it.demand().filters() >= Math.max(1, SHARE_OF_FILTERS * filters)
                    || it.demand().uses() >= SHARE_OF_USES * uses)
        .sorted(
            Comparator.comparingLong((Hierarchy it) -> -it.demand().filters())
                .thenComparing(Hierarchy::mostWanted, Candidate.MOST_WANTED_FIRST))
        .toList();
  }

  /** How many levels it takes to reach the finest that is filtered nearly as much as any. */
  private static int depth(Hierarchy hierarchy, List<Candidate> levels) {
    double needed = SHARE_FOR_A_FINER_LEVEL * hierarchy.mostWanted().demand().filters();
    int depth = levels.size();
    while (levels.get(depth - 1).demand().filters() < needed) {
      depth--;
    }
    return depth;
  }

  private static String reason(Hierarchy hierarchy, List<Candidate> levels, int level, int count) {
    if (levels.size() == 1) {
      return counts(hierarchy.demand());
    }
    return "level %d of the hierarchy %s, which has %s%s"
        .formatted(
            level + 1,
            levels.stream().map(Candidate::name).collect(joining(" > ")),
            counts(hierarchy.demand()),
            level + 1 == count && count < levels.size()
                ? "; a finer level would scatter the later buckets"
                : "");
  }

  private static String counts(Demand demand) {
    return "%s, %s and %s"
        .formatted(
            count(demand.filters(), "filter"),
            count(demand.groupings(), "grouping"),
            count(demand.orderings(), "ordering"));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
