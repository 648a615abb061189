package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.LiveHeap;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.DuckDbAnswers;
import io.serai.benchmarks.streams.FlinkState;
import io.serai.benchmarks.streams.SeraiState;
import io.serai.benchmarks.streams.View;
import io.serai.benchmarks.streams.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The memory that each TPC-H view needs at the end of the stream, beside Flink's heap state. */
public final class StateBenchmark implements Benchmark {

  private final TpchBenchmark tpch;

  public StateBenchmark(TpchBenchmark tpch) {
    this.tpch = tpch;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table = new MarkdownTable("State of TPC-H views, in MB", "view");
    List<View> views = tpch.queries.stream().map(Query::view).toList();
    try (Scratch scratch = Scratch.create()) {
      List<TpchData> sizes = tpch.sizes(forks, scratch);
      Map<View, List<Long>> flink =
          withPeers
              ? forks.runPeer(
                  new FlinkState(List.<Workload>copyOf(sizes), views),
                  sizes.get(sizes.size() - 1).flinkHeap())
              : Map.of();
      for (int size = 0; size < sizes.size(); size++) {
        TpchData data = sizes.get(size);
        Map<View, Contents> answers =
            forks.runPeer(new DuckDbAnswers(data, views), data.seraiHeap());
        Map<View, SeraiState.Result> serai =
            forks.runSerai(
                new SeraiState(data, views), 1024 * data.seraiHeap(), LiveHeap.JVM_OPTIONS);
        long ownTotal = 0;
        long peerTotal = 0;
        for (View view : views) {
          SeraiState.Result own = Objects.requireNonNull(serai.get(view));
          TpchBenchmark.check("Serai", view, own.contents(), answers);
          List<Long> peer = flink.getOrDefault(view, List.of());
          put(table, view.name(), data, own.bytes(), size < peer.size() ? peer.get(size) : null);
          ownTotal += size < peer.size() ? own.bytes() : 0;
          peerTotal += size < peer.size() ? peer.get(size) : 0;
        }
        put(table, "all that both ran", data, ownTotal, peerTotal);
      }
    }
    return table;
  }

  private static void put(
      MarkdownTable table, String row, TpchData data, long own, @Nullable Long peer) {
    table.put(row, "Serai, scale " + data.scale(), own / 1e6, 1);
    if (peer != null) {
      table.put(row, "Flink, scale " + data.scale(), peer / 1e6, 1);
      if (peer > FlinkState.NOISE_BYTES) {
        table.putRatio(row, "Flink / Serai, scale " + data.scale(), (double) peer / own);
      }
    }
  }
}
