package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.Comparison;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.View;
import io.serai.benchmarks.streams.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** TPC-H queries as views over a stream of inserts and deletes: Serai beside Flink SQL. */
public final class TpchBenchmark implements Benchmark {
  private static final double MAX_TUNING_SCALE = 0.1;

  /** Flink's settings are tried on this share of the stream. */
  private static final int TUNING_SHARE = 4;

  enum Engine {
    FLINK,
    SERAI,
    STORED
  }

  static final class QueryNames implements ITypeConverter<Query> {
    @Override
    public Query convert(String name) {
      return Query.named(name);
    }
  }

  @Option(
      names = "--scale",
      description =
          "tpch, loops, rowbyrow, state, families, keep, memory, adhoc: the scale factor.")
  double scale = 1;

  @Option(
      names = "--queries",
      split = ",",
      converter = QueryNames.class,
      description = "tpch, rowbyrow, state, keep, adhoc, cluster: the views to measure.")
  List<Query> queries = Query.all();

  @Option(
      names = "--engines",
      split = ",",
      description = "tpch: flink, serai (the operators alone) or stored (the whole warehouse).")
  List<Engine> engines = List.of(Engine.values());

  @Mixin public Comparison comparison = new Comparison();

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    List<Comparison.Contender> contenders = new ArrayList<>();
    if (engines.contains(Engine.SERAI)) {
      contenders.add(Comparison.Contender.OPERATORS);
    }
    if (engines.contains(Engine.STORED)) {
      contenders.add(new Comparison.Contender("Serai with tables and log", SeraiStored::new));
    }
    try (Scratch scratch = Scratch.create()) {
      Path folder = folder(scratch);
      TpchData tuning =
          withPeers && engines.contains(Engine.FLINK)
              ? data(forks, folder, Math.min(scale / TUNING_SHARE, MAX_TUNING_SCALE))
              : null;
      List<View> views = queries.stream().map(Query::view).toList();
      List<Workload> sizes = List.of(data(forks, folder, scale));
      return comparison.run(
          forks, new Comparison.Subject(views, tuning, sizes, contenders, folder));
    }
  }

  /** The data at a tenth of the scale, and at the scale. */
  List<TpchData> sizes(Forks forks, Scratch scratch) throws Exception {
    Path folder = folder(scratch);
    return List.of(data(forks, folder, scale / 10), data(forks, folder, scale));
  }

  /** Throws unless the rows are the view's answer. */
  static void check(
      String engine, View view, @Nullable Contents rows, Map<View, Contents> answers) {
    String wrong = requireNonNull(rows).difference(requireNonNull(answers.get(view)));
    if (!wrong.isEmpty()) {
      throw new IllegalStateException(engine + " has the wrong rows for " + view + ". " + wrong);
    }
  }

  static double checkedRate(
      String engine, View view, Map<View, Measurement> results, Map<View, Contents> answers) {
    Measurement result = requireNonNull(results.get(view));
    check(engine, view, result.contents(), answers);
    return result.changesPerSecond();
  }

  private static TpchData data(Forks forks, Path folder, double scale) throws Exception {
    return forks.runSerai(TpchData.in(folder, scale), seraiHeap(scale));
  }

  Path folder(Scratch scratch) throws IOException {
    return comparison.folder(scratch);
  }

  static int seraiHeap(double scale) {
    return (int) Math.ceil(2 + 6 * scale);
  }
}
