package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Serialized;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** TPC-H queries as views over a stream of inserts and deletes: Serai beside Flink SQL. */
public final class TpchBenchmark implements Benchmark {
  private static final double MAX_TUNING_SCALE = 0.1;

  enum Engine {
    FLINK("Flink"),
    SERAI("Serai"),
    STORED("Serai with tables and log");

    private final String title;

    Engine(String title) {
      this.title = title;
    }
  }

  static final class QueryNames implements ITypeConverter<Query> {
    @Override
    public Query convert(String name) {
      return Query.named(name);
    }
  }

  @Option(names = "--scale", description = "tpch, keep, memory, adhoc: the scale factor.")
  double scale = 1;

  @Option(
      names = "--queries",
      split = ",",
      converter = QueryNames.class,
      description = "tpch, keep, adhoc: the views to measure.")
  List<Query> queries = Query.all();

  @Option(
      names = "--engines",
      split = ",",
      description = "tpch: flink, serai (the operators alone) or stored (the whole warehouse).")
  List<Engine> engines = List.of(Engine.values());

  @Option(names = "--flink-limit", description = "tpch: the seconds after which Flink is stopped.")
  double flinkLimit = 60;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description =
          "tpch, keep, memory, adhoc: keep the data and each result here, and measure only what it lacks.")
  @Nullable Path kept;

  @Option(names = "--no-check", description = "tpch: do not compare the views with DuckDB's.")
  boolean unchecked;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      return new Run(forks, folder(scratch))
          .table(engines.stream().filter(it -> withPeers || it != Engine.FLINK).toList());
    }
  }

  /** One run, which does only the work whose result is not yet in its folder. */
  private final class Run {
    private final Forks forks;
    private final Path folder;
    private final TpchData data;
    private final TpchData small;
    private final MarkdownTable table =
        new MarkdownTable("TPC-H at scale " + scale + ", in millions of changes a second", "view");

    Run(Forks forks, Path folder) throws Exception {
      this.forks = forks;
      this.folder = folder;
      this.data = forks.runSerai(TpchData.in(folder, scale), seraiHeap(scale));
      this.small =
          forks.runSerai(TpchData.in(folder, Math.min(scale, MAX_TUNING_SCALE)), seraiHeap(scale));
    }

    MarkdownTable table(List<Engine> chosen) throws Exception {
      List<Query> open = queries.stream().filter(it -> !Files.exists(file(it, "answer"))).toList();
      if (!unchecked && !open.isEmpty()) {
        forks
            .runPeer(new DuckDbAnswers(open, data), 2 + (int) (2 * scale))
            .forEach((query, answer) -> Serialized.write(file(query, "answer"), answer));
      }
      for (Query query : queries) {
        Map<Engine, Measurement> results = new EnumMap<>(Engine.class);
        for (Engine engine : chosen) {
          Path file = file(query, engine.name().toLowerCase(Locale.ROOT));
          results.put(
              engine,
              Serialized.kept(
                  file, Measurement.class, () -> checked(measure(engine, query), engine, query)));
        }
        addRow(query.toString(), results);
        System.err.println(table.lastLine());
      }
      table.addGeometricMeans();
      return table;
    }

    private Measurement measure(Engine engine, Query query) throws Exception {
      return switch (engine) {
        case SERAI -> forks.runSerai(new SeraiOperators(query, data), seraiHeap(scale));
        case STORED -> forks.runSerai(new SeraiStored(query, data), seraiHeap(scale));
        case FLINK -> {
          FlinkTuning.Result tuned = forks.runPeer(new FlinkTuning(query, small), flinkHeap(small));
          yield tuned.best().isEmpty()
              ? new Measurement(0, 0, null, tuned.failure())
              : forks.runPeer(
                  new FlinkMeasuring(query, data, tuned.best(), flinkLimit), flinkHeap(data));
        }
      };
    }

    /** Throws if Serai's rows are wrong. Flink's are only remarked on. */
    private Measurement checked(Measurement result, Engine engine, Query query) {
      Contents contents = result.contents();
      if (unchecked || contents == null) {
        return result.withoutContents("; rows not checked");
      }
      String wrong = contents.difference(Serialized.read(file(query, "answer"), Contents.class));
      if (wrong.isEmpty()) {
        return result.withoutContents("");
      }
      String complaint = engine.title + " has the wrong rows for " + query + ". " + wrong;
      if (engine != Engine.FLINK) {
        throw new IllegalStateException(complaint);
      }
      System.err.println(complaint);
      return result.withoutContents("; rows differ from DuckDB's");
    }

    private void addRow(String row, Map<Engine, Measurement> results) {
      Measurement flink = results.get(Engine.FLINK);
      results.forEach(
          (engine, result) -> {
            double rate = result.changesPerSecond();
            if (rate > 0) {
              table.put(row, "changes", (double) result.changes(), 0);
              table.put(row, engine.title, rate / 1e6, rate < 1e5 ? 4 : 2);
            }
            if (flink != null && flink.changesPerSecond() > 0 && engine != Engine.FLINK) {
              table.putRatio(row, engine.title + " / Flink", rate / flink.changesPerSecond());
            }
          });
      if (flink != null) {
        table.put(row, "Flink's best settings", flink.remark());
      }
    }

    private Path file(Query query, String what) {
      return folder.resolve(query + "-" + scale + "." + what);
    }
  }

  Path folder(Scratch scratch) throws IOException {
    return Files.createDirectories(Objects.requireNonNullElse(kept, scratch.folder()));
  }

  static int seraiHeap(double scale) {
    return (int) Math.ceil(2 + 6 * scale);
  }

  /** The gigabytes that Flink needs to hold its input and state without collecting all the time. */
  private static int flinkHeap(TpchData data) {
    return (int) Math.ceil(2 + 12 * data.scale());
  }
}
