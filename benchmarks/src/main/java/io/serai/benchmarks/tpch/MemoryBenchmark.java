package io.serai.benchmarks.tpch;

import com.google.common.collect.Iterables;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Serialized;
import io.serai.benchmarks.tpch.MemoryRun.Part;
import io.serai.benchmarks.tpch.MemoryRun.Phase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Views and queries whose state does not fit the heap, beside the same with a heap that is ample.
 */
public final class MemoryBenchmark implements Benchmark {
  private static final int HELPER_GIGABYTES = 1;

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
      description =
          "memory: the ample heap, in place of 2 GB and 1.2 for each unit of scale; 0 for none.")
  @Nullable Integer ampleHeap;

  /** Takes its scale and its folder from the other. */
  public MemoryBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      Path folder = tpch.folder(scratch);
      StepFiles input = forks.runSerai(StepFiles.in(folder, tpch.scale), HELPER_GIGABYTES);
      List<String> tight = new ArrayList<>(List.of("-XX:+ExitOnOutOfMemoryError"));
      if (state != null) {
        tight.add(budget(state));
      }
      int ample = ampleHeap == null ? (int) (1024 * (2 + 1.2 * tpch.scale)) : ampleHeap;
      Runs runs = new Runs(forks, folder, input);
      List<Phase> small = runs.phases(heap, tight);
      List<Phase> large = ample == 0 ? List.of() : runs.phases(ample, List.of(budget(2L * ample)));
      if (withPeers) {
        Map<String, Contents> answers = runs.answers();
        Iterables.concat(small, large).forEach(phase -> phase.require(answers));
      }
      return table(small, large);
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
      Phase phase = small.get(i);
      table.put(phase.name(), "small heap", phase.seconds(), 2);
      table.put(phase.name(), "MB spilled", (double) (phase.spilledBytes() >> 20), 0);
      if (!ample.isEmpty()) {
        table.put(phase.name(), "ample heap", ample.get(i).seconds(), 2);
        table.putRatio(phase.name(), "rate", ample.get(i).seconds() / phase.seconds());
      }
    }
    return table;
  }

  /** Each does only the work whose result is not yet in the folder. */
  private record Runs(Forks forks, Path folder, StepFiles input) {
    List<Phase> phases(int megabytes, List<String> options) throws Exception {
      String name = "memory-%s-%d.".formatted(input.scale(), megabytes);
      List<Phase> phases = new ArrayList<>();
      for (Part part : Part.values()) {
        MemoryRun run = new MemoryRun(part, input, folder.resolve(name + "warehouse").toString());
        Path result = folder.resolve(name + part.name().toLowerCase(Locale.ROOT));
        Collections.addAll(
            phases,
            Serialized.kept(result, Phase[].class, () -> forks.runSerai(run, megabytes, options)));
      }
      return phases;
    }

    @SuppressWarnings("unchecked")
    Map<String, Contents> answers() throws Exception {
      return (Map<String, Contents>)
          Serialized.kept(
              folder.resolve("memory-" + input.scale() + ".answers"),
              Object.class,
              () -> forks.runPeer(new MemoryAnswers(input), HELPER_GIGABYTES));
    }
  }
}
