package io.serai.benchmarks.steady;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;

/** Whether memory, disk and freshness stay as they are while a table of constant size changes. */
public final class SteadyBenchmark implements Benchmark {
  private static final int READS_PER_SECOND = 100;
  private static final int FEWEST_ROWS = 1000;

  /** The source syncs its commits. Its own checkpoints are as seldom as on a tuned server. */
  private static final Map<String, String> POSTGRES =
      Map.of("shared_buffers", "1GB", "max_wal_size", "4GB", "checkpoint_timeout", "15min");

  @Option(names = "--steady-minutes", description = "steady: for how long rows change.")
  double minutes = 60;

  @Option(names = "--steady-rows", description = "steady: the table's size.")
  int rows = 3_000_000;

  @Option(names = "--steady-rate", description = "steady: changed rows a second.")
  int rate = 4000;

  @Option(names = "--steady-interval", description = "steady: seconds for each line.")
  int intervalSeconds = 120;

  @Option(names = "--steady-memory", description = "steady: the server's --memory, in MB.")
  int memoryMegabytes = 1024;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    if (minutes <= 0 || rate <= 0 || intervalSeconds <= 0 || rows < FEWEST_ROWS) {
      throw new IllegalArgumentException(
          "steady takes a positive time, rate and interval, and at least " + FEWEST_ROWS + " rows");
    }
    try (Scratch scratch = Scratch.create();
        PostgresServer source = PostgresServer.start(POSTGRES)) {
      Orders orders = Orders.create(source, rows);
      Path gcLog = scratch.folder().resolve("gc.log");
      try (SeraiProcess server =
          forks.startSeraiWithin(memoryMegabytes, "-Xlog:gc:file=" + gcLog + "::filecount=0")) {
        orders.followIn(server);
        return measure(orders, server, new Gauges(server, gcLog));
      }
    }
  }

  private MarkdownTable measure(Orders orders, SeraiProcess server, Gauges gauges)
      throws Exception {
    Freshness freshness = new Freshness();
    Writer writer = new Writer(orders, freshness);
    Clients clients = new Clients(server);
    CompletableFuture<Long> checksum = start(() -> clients.subscribe(freshness));
    CompletableFuture.anyOf(clients.snapshotRead(), checksum).join();
    String title =
        "%,d changes a second to %,d rows, with --memory %dMB"
            .formatted(rate, rows, memoryMegabytes);
    Intervals intervals = new Intervals(title, orders, gauges, freshness);

    Duration length = Duration.ofMillis((long) (60_000 * minutes));
    Pace pace = new Pace(System.nanoTime(), length, (double) rate / Writer.ROWS_PER_TRANSACTION);
    List<CompletableFuture<?>> load =
        List.of(
            start(() -> writer.write(pace)),
            start(() -> clients.read(pace.at(READS_PER_SECOND), orders.customers())));
    Pace lines = pace.at(1.0 / intervalSeconds);
    for (int line = 1; line * 1000L * intervalSeconds < length.toMillis(); line++) {
      lines.awaitTurn(line);
      intervals.end(pace.elapsed());
      // Each throws if its thread has failed.
      checksum.getNow(null);
      load.forEach(it -> it.getNow(null));
    }
    load.forEach(CompletableFuture::join);
    intervals.end(pace.elapsed());

    server.execute("SYNC");
    clients.endAfter(Math.round(1e6 * gauges.metric("serai_timeline_timestamp_seconds")) - 1);
    if (checksum.get(1, TimeUnit.MINUTES) != orders.number(Clients.CHECKSUM)) {
      throw new IllegalStateException("the subscriber's copy differs from PostgreSQL's answer");
    }
    MarkdownTable table = intervals.finish();
    orders.check(server);
    return table;
  }

  private interface Load {
    void run() throws SQLException;
  }

  private static CompletableFuture<Boolean> start(Load load) {
    return start(
        () -> {
          load.run();
          return true;
        });
  }

  private static <T> CompletableFuture<T> start(Callable<T> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.call();
          } catch (Exception e) {
            throw new CompletionException(e);
          }
        },
        task -> new Thread(task).start());
  }
}
