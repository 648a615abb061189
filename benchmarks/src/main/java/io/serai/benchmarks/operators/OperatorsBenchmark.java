package io.serai.benchmarks.operators;

import io.serai.benchmarks.operators.OneRowChanges.Timing;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** For each operator, the time of a one-row change at two sizes. Their ratio should be near 1. */
public final class OperatorsBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  @Option(names = "--operator-rows", description = "operators: the smaller size of the table.")
  int rows = 100_000;

  @Option(names = "--operator-rounds", description = "operators: how many rows are changed.")
  int rounds = 100;

  @Option(names = "--operators", description = "operators: a pattern that picks them by name.")
  Pattern chosen = Pattern.compile(".*");

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    List<Subject> subjects =
        Subject.all().stream().filter(subject -> chosen.matcher(subject.name()).find()).toList();
    MarkdownTable table =
        new MarkdownTable("Median microseconds to maintain a view after a one-row change", "view");
    for (Timing it : forks.runSerai(new OneRowChanges(subjects, rows, rounds), HEAP_GIGABYTES)) {
      table.put(it.name(), "%,d rows".formatted(rows), it.small(), 1);
      table.put(it.name(), "%,d rows".formatted(OneRowChanges.GROWTH * rows), it.large(), 1);
      table.putRatio(it.name(), "ratio", it.large() / it.small());
      table.put(it.name(), "seconds to fill the larger", it.fillSeconds(), 2);
    }
    return table;
  }
}
