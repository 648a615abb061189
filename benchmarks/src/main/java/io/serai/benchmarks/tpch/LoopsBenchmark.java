package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.DuckDbAnswers;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.SeraiOperators;
import io.serai.benchmarks.streams.View;
import java.util.List;
import java.util.Map;

/** Q1, Q3 and Q6: Serai's operators beside a loop written by hand for each. */
public final class LoopsBenchmark implements Benchmark {
  private final TpchBenchmark tpch;

  public LoopsBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable("Loops by hand, in millions of changes a second", "view, scale");
    List<View> views = HandLoops.views();
    try (Scratch scratch = Scratch.create()) {
      for (TpchData data : tpch.sizes(forks, scratch)) {
        Map<View, Contents> answers =
            forks.runPeer(new DuckDbAnswers(data, views), data.seraiHeap());
        Map<View, Measurement> byHand = forks.runPeer(new HandLoops(data), data.seraiHeap());
        Map<View, Measurement> serai =
            forks.runSerai(new SeraiOperators(data, views), data.seraiHeap());
        for (View view : views) {
          String row = view + ", " + data.scale();
          double loop = TpchBenchmark.checkedRate("The loop", view, byHand, answers);
          double own = TpchBenchmark.checkedRate("Serai", view, serai, answers);
          table.put(row, "by hand", loop / 1e6, 1);
          table.put(row, "Serai", own / 1e6, 1);
          table.putRatio(row, "by hand / Serai", loop / own);
        }
      }
    }
    return table;
  }
}
