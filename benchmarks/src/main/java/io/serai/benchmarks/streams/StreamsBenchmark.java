package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Scratch;
import java.util.List;
import java.util.function.IntFunction;
import picocli.CommandLine.Option;

/** The generated workloads, at a size and at a tenth of it: Serai beside Flink SQL. */
public final class StreamsBenchmark {
  @Option(names = "--events", description = "nexmark, streams: the length of the longer stream.")
  int events = 1_000_000;

  @Option(
      names = "--views",
      paramLabel = "REGEX",
      description = "nexmark, streams: the names of the views to measure.")
  String names = ".*";

  private final Comparison comparison;

  public StreamsBenchmark(Comparison comparison) {
    this.comparison = comparison;
  }

  public Benchmark nexmark() {
    return of(Nexmark::new, Nexmark.views());
  }

  public Benchmark payments() {
    return of(Payments::new, Payments.views());
  }

  private Benchmark of(IntFunction<Workload> sized, List<View> views) {
    return (forks, withPeers) -> {
      try (Scratch scratch = Scratch.create()) {
        Workload tenth = sized.apply(events / 10);
        return comparison.run(
            forks,
            new Comparison.Subject(
                views.stream().filter(view -> view.name().matches(names)).toList(),
                withPeers ? tenth : null,
                List.of(tenth, sized.apply(events)),
                List.of(Comparison.Contender.OPERATORS),
                comparison.folder(scratch)));
      }
    };
  }
}
