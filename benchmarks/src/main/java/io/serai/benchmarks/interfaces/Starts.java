package io.serai.benchmarks.interfaces;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** From launching a server's process until a client that has logged in has its first answer. */
record Starts(Path launcher) {
  private static final int ROUNDS = 2;

  void empty(Timings timings) throws Exception {
    // This may build the server first.
    PostgresPrograms.run(new ProcessBuilder(launcher.toString(), "--version"));
    double best = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      try (SeraiProcess server = SeraiProcess.launch(launcher);
          Endpoint serai = Endpoint.of(server)) {
        serai.expect("SELECT 1 + 1", "2");
        best = Math.min(best, (System.nanoTime() - start) / 1e6);
      }
    }
    timings.put("start to first answer, new folder", best);
  }

  /** Adds the sales to one table again and again, under new keys, until the folder is so large. */
  void stored(Timings timings, Sales sales, int megabytes) throws Exception {
    try (SeraiProcess server = SeraiProcess.launch(launcher)) {
      int copies = 0;
      try (Endpoint serai = Endpoint.of(server)) {
        sales.copyTo(serai, "sale");
        serai.execute("CREATE TABLE stored " + Sales.COLUMNS);
        do {
          serai.execute(
              "INSERT INTO stored SELECT id + %d, customer, amount, rate, at, note FROM sale"
                  .formatted(Math.multiplyExact(copies++, sales.rows())),
              "CHECKPOINT");
        } while (megabytes(server.data()) < megabytes);
      }
      String last = Integer.toString(copies * sales.rows() - 1);
      String note = Sales.row(sales.rows() - 1, sales.rows()).get("note") + "";
      timings.put(
          "start to a row by key, %,d MB stored".formatted(megabytes(server.data())),
          Timings.best(
              List.of(server),
              ROUNDS,
              same -> restart(same, "SELECT note FROM stored WHERE id = " + last, note)));
    }
  }

  private static double restart(SeraiProcess server, String sql, String answer) throws Exception {
    server.stop();
    return Timings.millis(
        () -> {
          server.start();
          try (Endpoint serai = Endpoint.of(server)) {
            serai.expect(sql, answer);
          }
        });
  }

  private static long megabytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum() / 1_000_000;
    }
  }
}
