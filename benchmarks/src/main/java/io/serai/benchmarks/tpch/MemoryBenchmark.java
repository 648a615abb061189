package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.tpch.MemoryRun.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Views and queries whose state does not fit the heap, beside the same with a heap that is ample.
 */
public final class MemoryBenchmark implements Benchmark {
  private static final int GENERATOR_GIGABYTES = 1;

  private final TpchBenchmark tpch;

  @Option(names = "--heap", paramLabel = "MB", description = "memory: the small heap.")
  int heap = 750;

  @Option(
      names = "--state",
      paramLabel = "MB",
      description = "memory: how much of the small heap state may take, in place of a third.")
  @Nullable Long state;

  @Option(
      names = "--ample-heap",
      paramLabel = "MB",
      description = "memory: the ample heap, in place of 2 GB and 1.2 for each unit of scale.")
  @Nullable Integer ampleHeap;

  /** Takes its scale and its folder from the other. */
  public MemoryBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      MemoryRun run =
          new MemoryRun(
              forks.runSerai(StepFiles.in(tpch.folder(scratch), tpch.scale), GENERATOR_GIGABYTES));
      List<String> small = new ArrayList<>(List.of("-XX:+ExitOnOutOfMemoryError"));
      if (state != null) {
        small.add(budget(state));
      }
      int ample = ampleHeap == null ? (int) (1024 * (2 + 1.2 * tpch.scale)) : ampleHeap;
      return table(
          forks.runSerai(run, heap, small),
          forks.runSerai(run, ample, List.of(budget(2L * ample))));
    }
  }

  private static String budget(long megabytes) {
    return "-Dserai.state.bytes=" + (megabytes << 20);
  }

  private MarkdownTable table(List<Phase> small, List<Phase> ample) {
    MarkdownTable table =
        new MarkdownTable(
            "TPC-H at scale %s in a heap of %d MB%s, in seconds"
                .formatted(tpch.scale, heap, state == null ? "" : " with " + state + " for state"),
            "work");
    for (int i = 0; i < small.size(); i++) {
      Phase found = small.get(i);
      Phase expected = ample.get(i);
      if (!found.answer().equals(expected.answer())) {
        throw new IllegalStateException("The answers differ: " + found + ", " + expected);
      }
      table.put(found.name(), "ample heap", expected.seconds(), 2);
      table.put(found.name(), "small heap", found.seconds(), 2);
      table.put(found.name(), "MB spilled", (double) (found.spilledBytes() >> 20), 0);
      table.putRatio(found.name(), "rate", expected.seconds() / found.seconds());
    }
    return table;
  }
}
