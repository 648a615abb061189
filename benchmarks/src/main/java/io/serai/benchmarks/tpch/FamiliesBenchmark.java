package io.serai.benchmarks.tpch;

import com.google.common.collect.ImmutableMap;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.LiveHeap;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.DuckDbAnswers;
import io.serai.benchmarks.streams.View;
import io.serai.benchmarks.tpch.FamilyRun.Cost;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Option;

/** Many views over the same tables, beside one of them. */
public final class FamiliesBenchmark implements Benchmark {
  private final TpchBenchmark tpch;

  @Option(
      names = "--families",
      split = ",",
      description = "families: regional, broad, monthly or outer.")
  List<ViewFamily> families = List.of(ViewFamily.values());

  @Option(names = "--family-size", description = "families: how many views each has.")
  int count = 200;

  public FamiliesBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable(count + " views, over the mean of one", "family, scale");
    try (Scratch scratch = Scratch.create()) {
      for (TpchData data : tpch.sizes(forks, scratch)) {
        List<View> all = families.stream().flatMap(it -> it.views(count).stream()).toList();
        Map<View, Contents> answers = forks.runPeer(new DuckDbAnswers(data, all), data.seraiHeap());
        for (ViewFamily family : families) {
          FamilyRun.Result result =
              forks.runSerai(
                  new FamilyRun(family, count, data),
                  2048 * data.seraiHeap(),
                  LiveHeap.JVM_OPTIONS);
          result
              .contents()
              .forEach((view, rows) -> TpchBenchmark.check("Serai", view, rows, answers));
          String name = family.name().toLowerCase(Locale.ROOT) + ", " + data.scale();
          addRow(table, name, result, 0);
          addRow(table, name + ", restarted", result, 1);
        }
      }
    }
    return table;
  }

  private static void addRow(MarkdownTable table, String row, FamilyRun.Result result, int phase) {
    Map<String, ToDoubleFunction<Cost>> figures =
        ImmutableMap.of(
            "commits, ms", cost -> cost.seconds() * 1e3,
            "views' part, ms", cost -> cost.viewSeconds() * 1e3,
            "state, MB", cost -> cost.state() / 1e6,
            "heap, MB", cost -> cost.heap() / 1e6);
    figures.forEach(
        (column, figure) -> {
          double all = figure.applyAsDouble(result.together().get(phase));
          double one =
              result.alone().stream()
                  .map(it -> it.get(phase))
                  .mapToDouble(figure)
                  .average()
                  .orElseThrow();
          table.put(
              row,
              column,
              String.format(Locale.ROOT, "%,.1f / %,.1f = %.1fx", all, one, all / one));
        });
    System.err.println(table.lastLine());
  }
}
