package io.serai.modeling.startable.advice;

import io.serai.modeling.startable.Star;
import io.serai.modeling.startable.advice.Advice.Choice;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.usage.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Chooses a star's partition and buckets from the recorded queries and a sample of its rows. */
public final class LayoutAdvisor {
  /** Only so many columns are sampled: the most wanted. */
  private static final int MOST_CANDIDATES = 32;

  private LayoutAdvisor() {}

  /** Counts every statement that has ended. With no workload, the layout is empty. */
  public static Advice advise(Star star, Execution execution) {
    Usage usage = Usage.of(execution.engine());
    execution.cancellation().await(usage.flush());
    Workload workload = new Workload(star, usage.patterns(), execution.catalog());
    List<Star.Column> wanted =
        star.columns().stream()
            .filter(it -> it.source().isStored() && it.source().type().hasOrder())
            .map(it -> Map.entry(it, workload.demandFor(it)))
            .filter(it -> it.getValue().uses() > 0)
            .sorted(Comparator.comparing(Map.Entry::getValue, Demand.GREATEST_FIRST))
            .limit(MOST_CANDIDATES)
            .map(Map.Entry::getKey)
            .toList();
    if (wanted.isEmpty()) {
      String remark =
          "no recorded query of \"%s\" filters, groups or orders, so there is no layout to advise"
              .formatted(star.fact().qualifiedName());
      return new Advice(List.of(), List.of(), List.of(remark));
    }
    FactSample sample = new FactSample(star, wanted, execution);
    List<Candidate> ranked =
        wanted.stream()
            .map(it -> new Candidate(it, workload.demandFor(it), sample.spreadOf(it)))
            .sorted(Candidate.MOST_WANTED_FIRST)
            .toList();
    List<String> remarks = new ArrayList<>();
    List<Choice> partition = new PartitionChoice(workload, ranked).choose(remarks);
    return new Advice(partition, BucketChoice.choose(ranked, partition), remarks);
  }
}
