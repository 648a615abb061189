package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.DuckDbAnswers;
import io.serai.benchmarks.streams.FlinkRowByRow;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.SeraiRowByRow;
import io.serai.benchmarks.streams.View;
import io.serai.benchmarks.streams.Workload;
import java.util.List;
import java.util.Map;

/** Commit groups of one row, in memory: Serai's operators beside Flink without mini-batches. */
public final class RowByRowBenchmark implements Benchmark {
  private static final double FLINK_LIMIT_SECONDS = 10;

  private final TpchBenchmark tpch;

  public RowByRowBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable("One row at a time, in millions of changes a second", "view");
    List<View> views = tpch.queries.stream().map(Query::view).toList();
    try (Scratch scratch = Scratch.create()) {
      List<TpchData> sizes = tpch.sizes(forks, scratch);
      Map<View, List<Measurement>> flink =
          withPeers
              ? forks.runPeer(
                  new FlinkRowByRow(List.<Workload>copyOf(sizes), views, FLINK_LIMIT_SECONDS),
                  sizes.get(sizes.size() - 1).flinkHeap())
              : Map.of();
      for (TpchData data : sizes) {
        Map<View, Contents> answers =
            forks.runPeer(new DuckDbAnswers(data, views), data.seraiHeap());
        Map<View, Measurement> serai =
            forks.runSerai(new SeraiRowByRow(data, views), data.seraiHeap());
        for (View view : views) {
          double own = TpchBenchmark.checkedRate("Serai", view, serai, answers);
          table.put(view.name(), "Serai, scale " + data.scale(), own / 1e6, 2);
          List<Measurement> peer = flink.get(view);
          double rate = peer == null ? 0 : peer.get(sizes.indexOf(data)).changesPerSecond();
          if (rate > 0) {
            table.put(view.name(), "Flink, scale " + data.scale(), rate / 1e6, 2);
            table.putRatio(view.name(), "Serai / Flink, scale " + data.scale(), own / rate);
          }
        }
      }
    }
    table.addGeometricMeans();
    return table;
  }
}
