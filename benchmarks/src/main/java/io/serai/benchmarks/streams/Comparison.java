package io.serai.benchmarks.streams;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Serialized;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs views on Serai and on Flink, compares their rows with DuckDB's, and tabulates the rates. */
public final class Comparison {
  /** A way to run Serai, for a column of the table. */
  public record Contender(
      String title, BiFunction<Workload, List<View>, Job<Map<View, Measurement>>> job) {
    public static final Contender OPERATORS = new Contender("Serai", SeraiOperators::new);
  }

  /**
   * What to measure.
   *
   * @param tuning the short stream on which Flink's settings are tried; null to leave Flink out
   * @param sizes from the shortest stream on
   * @param folder holds each result, so that a second run measures only what is missing
   */
  public record Subject(
      List<View> views,
      @Nullable Workload tuning,
      List<Workload> sizes,
      List<Contender> contenders,
      Path folder) {}

  @Option(
      names = "--flink-limit",
      description = "tpch, nexmark, streams: the seconds after which Flink is stopped.")
  double flinkLimit = 60;

  @Option(
      names = "--views-per-jvm",
      description = "tpch, nexmark, streams: how many views an engine runs in one JVM, in turn.")
  int viewsPerJvm = 25;

  @Option(
      names = "--no-check",
      description = "tpch, nexmark, streams: do not compare the views with DuckDB's.")
  boolean unchecked;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description =
          "tpch, nexmark, streams, keep, memory, adhoc: keep the data and each result here, and measure only what it lacks.")
  @Nullable Path kept;

  /** The folder that was named, or else the scratch folder. */
  public Path folder(Scratch scratch) throws IOException {
    return Files.createDirectories(Objects.requireNonNullElse(kept, scratch.folder()));
  }

  public MarkdownTable run(Forks forks, Subject subject) throws Exception {
    return new Run(forks, subject).table();
  }

  /** Works something out for each of some views. */
  private interface Work<R> {
    Map<View, R> on(List<View> views) throws Exception;
  }

  private final class Run {
    private final Forks forks;
    private final Subject subject;
    private final Workload largest;
    private final MarkdownTable table;

    Run(Forks forks, Subject subject) {
      this.forks = forks;
      this.subject = subject;
      this.largest = subject.sizes().get(subject.sizes().size() - 1);
      this.table = new MarkdownTable(largest + ", in millions of changes a second", "view");
    }

    MarkdownTable table() throws Exception {
      Workload tuning = subject.tuning();
      Function<View, List<Measurement>> flink = tuning == null ? null : flink(tuning);
      for (int size = 0; size < subject.sizes().size(); size++) {
        int chosen = size;
        addColumns(
            subject.sizes().get(size),
            flink == null ? null : view -> flink.apply(view).get(chosen));
      }
      table.addGeometricMeans();
      return table;
    }

    private Function<View, List<Measurement>> flink(Workload tuning) throws Exception {
      Function<View, FlinkTuning.Result> tuned =
          kept(
              tuning + ".tuned",
              subject.views().size(),
              views -> forks.runPeer(new FlinkTuning(tuning, views), tuning.flinkHeap()));
      return kept(
          subject.sizes() + ".Flink",
          viewsPerJvm,
          views -> {
            Map<View, FlinkTuning.Result> its = Maps.toMap(views, tuned::apply);
            return forks.runPeer(
                new FlinkMeasuring(subject.sizes(), its, flinkLimit), largest.flinkHeap());
          });
    }

    private void addColumns(Workload size, @Nullable Function<View, Measurement> flink)
        throws Exception {
      Function<View, Contents> answers =
          unchecked
              ? null
              : kept(
                  size + ".answer",
                  subject.views().size(),
                  views -> forks.runPeer(new DuckDbAnswers(size, views), size.seraiHeap()));
      String suffix = size.equals(largest) ? "" : ", a tenth";
      Map<String, Function<View, Measurement>> serai = new LinkedHashMap<>();
      for (Contender contender : subject.contenders()) {
        serai.put(
            contender.title(),
            kept(
                size + "." + contender.title(),
                viewsPerJvm,
                views -> forks.runSerai(contender.job().apply(size, views), size.seraiHeap())));
      }
      for (View view : subject.views()) {
        Contents answer = answers == null ? null : answers.apply(view);
        Measurement peer = flink == null ? null : flink.apply(view);
        double peerRate = peer == null ? 0 : putRate(view, "Flink" + suffix, peer);
        serai.forEach(
            (title, results) -> {
              Measurement result = results.apply(view);
              String wrong = result.difference(answer);
              if (!wrong.isEmpty()) {
                throw new IllegalStateException(
                    title + " has the wrong rows for " + view + ". " + wrong);
              }
              double rate = putRate(view, title + suffix, result);
              if (peerRate > 0) {
                table.putRatio(view.name(), title + " / Flink" + suffix, rate / peerRate);
              }
            });
        if (peer != null) {
          remark(view, peer, answer, suffix);
        }
      }
    }

    /** Flink's wrong rows do not end the run. */
    private void remark(View view, Measurement peer, @Nullable Contents answer, String suffix) {
      String wrong = peer.difference(answer);
      if (!wrong.isEmpty()) {
        System.err.println("Flink has the wrong rows for " + view + ". " + wrong);
        table.put(view.name(), "Flink's rows" + suffix, "differ from DuckDB's");
      }
      if (suffix.isEmpty()) {
        table.put(view.name(), "Flink's best settings", peer.remark());
      }
    }

    private double putRate(View view, String column, Measurement result) {
      double rate = result.changesPerSecond();
      if (rate > 0) {
        table.put(view.name(), column, rate / 1e6, rate < 1e5 ? 4 : 2);
      }
      return rate;
    }

    /** Does the work for the views that have no such result yet, so many at a time. */
    @SuppressWarnings("unchecked")
    private <R> Function<View, R> kept(String what, int atOnce, Work<R> work) throws Exception {
      Function<View, Path> file =
          view -> subject.folder().resolve(view + "-" + what.replaceAll("[^\\w.]+", "-"));
      List<View> open =
          subject.views().stream().filter(view -> !Files.exists(file.apply(view))).toList();
      for (List<View> some : Lists.partition(open, atOnce)) {
        work.on(List.copyOf(some))
            .forEach((view, result) -> Serialized.write(file.apply(view), result));
      }
      return view -> (R) Serialized.read(file.apply(view), Object.class);
    }
  }
}
