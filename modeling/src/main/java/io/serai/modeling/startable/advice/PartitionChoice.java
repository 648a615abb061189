package io.serai.modeling.startable.advice;

import static io.serai.modeling.startable.advice.Pareto.percent;

import io.serai.modeling.startable.advice.Advice.Choice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stage 2. The partition is the most filtered column that spreads the facts evenly, and any others
 * that the same queries nearly always filter on too.
 */
final class PartitionChoice {
  private static final int MOST_COLUMNS = 5;

  private final Workload workload;
  private final List<Candidate> ranked;

  PartitionChoice(Workload workload, List<Candidate> ranked) {
    this.workload = workload;
    this.ranked = ranked;
  }

  /** Adds a remark for each more wanted column that it passes over. */
  List<Choice> choose(List<String> remarks) {
    for (Candidate candidate : ranked) {
      String flaw = flawOf(candidate);
      if (flaw == null) {
        return beside(candidate);
      }
      remarks.add('"' + candidate.name() + "\" is no partition column: " + flaw);
    }
    return List.of();
  }

  private List<Choice> beside(Candidate first) {
    List<Choice> chosen = new ArrayList<>(List.of(new Choice(first, reasonFor(first))));
    List<String> names = new ArrayList<>(List.of(first.name()));
    Spread partitions = first.spread();
    for (Candidate next : Pareto.vitalFew(ranked)) {
      if (names.contains(next.name()) || flawOf(next) != null || names.size() == MOST_COLUMNS) {
        continue;
      }
      List<String> more = new ArrayList<>(names);
      more.add(next.name());
      long together = workload.callsFiltering(more);
      Spread finer = partitions.with(next.spread());
      if (together > 0
          && together >= Pareto.SHARE * first.demand().filters()
          && !finer.isTooFineToPartition()
          && chosen.stream().noneMatch(it -> it.candidate().isTwinOf(next))) {
        String reason =
            "filtered together with %s in %d of %d queries; %s"
                .formatted(String.join(", ", names), together, workload.calls(), evenness(next));
        chosen.add(new Choice(next, reason));
        names = more;
        partitions = finer;
      }
    }
    chosen.sort(Comparator.comparing(Choice::candidate, Candidate.COARSEST_FIRST));
    return chosen;
  }

  private String reasonFor(Candidate first) {
    long filters = first.demand().filters();
    String use =
        filters == 0
            ? "the column most grouped or ordered by, since no filtered one is evenly spread"
            : "filtered in %d of %d queries, the most of any evenly spread column"
                .formatted(filters, workload.calls());
    return use + "; " + evenness(first);
  }

  private static String evenness(Candidate candidate) {
    Spread spread = candidate.spread();
    return spread.isTelling()
        ? "the commonest of its %d values has %s of the rows"
            .formatted(spread.distinct(), percent(spread.greatestShare()))
        : "there are too few rows to judge its spread";
  }

  private static @Nullable String flawOf(Candidate candidate) {
    Spread spread = candidate.spread();
    if (spread.isConstant()) {
      return "it has one value";
    }
    if (candidate.isNearlyUnique() || spread.isTooFineToPartition()) {
      return "it has too many values";
    }
    return spread.isSkewed()
        ? "it is skewed, with " + percent(spread.greatestShare()) + " of the rows in one value"
        : null;
  }
}
