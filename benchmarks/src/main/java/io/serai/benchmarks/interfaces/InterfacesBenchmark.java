package io.serai.benchmarks.interfaces;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a client waits for: starts, planning, reads, COPY and the Camel component. */
public final class InterfacesBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 2;
  private static final List<Integer> BATCH_ROWS = List.of(10_000, 10);

  /** Commits are synced, and no checkpoint falls within a measurement. */
  private static final Map<String, String> POSTGRES =
      Map.of("wal_level", "replica", "shared_buffers", "1GB", "max_wal_size", "8GB");

  enum Part {
    PLANNING,
    COPY,
    ROWS,
    READS,
    COMPONENT,
    START
  }

  @Option(names = "--interfaces-parts", split = ",", description = "interfaces: what to measure.")
  List<Part> parts = List.of(Part.values());

  @Option(names = "--interfaces-rows", split = ",", description = "interfaces: the table's sizes.")
  List<Integer> sizes = List.of(10_000, 1_000_000);

  @Option(names = "--copy-ways", split = ",", description = "interfaces: the ways to copy in.")
  List<CopyIn.Way> copyWays = List.of(CopyIn.Way.values());

  @Option(names = "--interfaces-views", description = "interfaces: how many small views to create.")
  int views = 200;

  @Option(names = "--pgbench-seconds", description = "interfaces: a round of point reads.")
  int seconds = 1;

  @Option(names = "--warm-up-seconds", description = "interfaces: reads before those rounds.")
  int warmUpSeconds = 5;

  @Option(
      names = "--stored-megabytes",
      split = ",",
      description = "interfaces: the data for a start.")
  List<Integer> storedMegabytes = List.of(1);

  @Option(names = "--stored-folder", description = "interfaces: keeps that data for later runs.")
  @Nullable Path storedFolder;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    if (sizes.stream().anyMatch(rows -> rows <= 0 || rows % Sales.OF_A_CUSTOMER != 0)) {
      throw new IllegalArgumentException(
          "--interfaces-rows takes positive multiples of " + Sales.OF_A_CUSTOMER);
    }
    Timings timings = new Timings();
    try (Scratch scratch = Scratch.create()) {
      List<Sales> files = new ArrayList<>();
      for (int rows : sizes) {
        files.add(Sales.write(rows, scratch.folder().resolve(rows + ".csv")));
      }
      if (parts.contains(Part.PLANNING)) {
        // As a user starts it, since the first views wait for classes to be loaded.
        compare(
            SeraiProcess.launch(launcher()),
            withPeers,
            servers -> new Planning(servers, views).measure(timings));
      }
      if (!Collections.disjoint(parts, EnumSet.range(Part.COPY, Part.READS))) {
        compare(
            forks.startSerai(HEAP_GIGABYTES),
            withPeers,
            servers -> measure(servers, files, timings));
      }
      if (parts.contains(Part.COMPONENT)) {
        double[][] millis = forks.runSerai(new ComponentWrites(BATCH_ROWS), HEAP_GIGABYTES);
        for (int i = 0; i < millis.length; i++) {
          timings.put("serai:table, batch of %,d".formatted(BATCH_ROWS.get(i)), millis[i]);
        }
      }
      if (parts.contains(Part.START)) {
        Starts starts = new Starts(launcher());
        starts.empty(timings);
        for (int megabytes : storedMegabytes) {
          Path data = storedFolder == null ? null : storedFolder.resolve(megabytes + "-MB");
          starts.stored(timings, megabytes, data);
        }
      }
    }
    return timings.table();
  }

  private interface Comparison {
    void run(List<Endpoint> servers) throws Exception;
  }

  /** Runs it once, since that may build the server first. */
  private static Path launcher() {
    Path launcher = Path.of(System.getProperty("serai.launcher"));
    PostgresPrograms.run(new ProcessBuilder(launcher.toString(), "--version"));
    return launcher;
  }

  private static void compare(SeraiProcess server, boolean withPeers, Comparison comparison)
      throws Exception {
    try (server;
        Endpoint serai = Endpoint.of(server)) {
      if (withPeers) {
        try (PostgresServer peer = PostgresServer.start(POSTGRES);
            Endpoint postgres = Endpoint.of(peer)) {
          comparison.run(List.of(serai, postgres));
        }
      } else {
        comparison.run(List.of(serai));
      }
      server.stop();
    }
  }

  private void measure(List<Endpoint> servers, List<Sales> files, Timings timings)
      throws Exception {

    for (Sales sales : files) {

      for (Endpoint server : servers) {
        sales.copyTo(server, "sale");
        server.execute(server.isSerai() ? "CHECKPOINT" : "VACUUM ANALYZE sale");
      }
      for (CopyIn.Way way : parts.contains(Part.COPY) ? copyWays : List.<CopyIn.Way>of()) {
        new CopyIn(servers, sales).measure(way, timings);
      }
      if (parts.contains(Part.ROWS)) {
        new Transfers(servers, sales).selectAll(timings);
      }
      if (parts.contains(Part.READS)) {
        new PointReads(servers, sales, seconds, warmUpSeconds).measure(timings);
      }
      for (Endpoint server : servers) {
        server.execute("DROP TABLE sale");
      }
    }
  }
}
