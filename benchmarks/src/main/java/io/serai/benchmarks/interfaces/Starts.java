package io.serai.benchmarks.interfaces;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From launching a server's process until a client that has logged in has its first answer. */
record Starts(Path launcher) {
  private static final int ROUNDS = 2;
  private static final long SEED_ROWS = 100_000;

  /** A prime, so each customer is once in the seed, and no chunk can be skipped for any. */
  private static final long STRIDE = 7919;

  /** One row in so many is updated before the kill, which reaches every chunk. */
  private static final long SCATTER = 5003;

  private static final String TABLES =
      """
      CREATE TABLE IF NOT EXISTS stored
        (id bigint PRIMARY KEY, customer int, amount numeric(10,2), mark bigint, note text);
      CREATE TABLE IF NOT EXISTS seed AS
      SELECT n AS id, n * %d %% %d AS customer, n %% 977 AS amount,
        concat_ws(' ', md5('a' || n), md5('b' || n), md5('c' || n), md5('d' || n), md5('e' || n)) AS note
      FROM generate_series(0, %d) n
      """
          .formatted(STRIDE, SEED_ROWS, SEED_ROWS - 1);

  void empty(Timings timings) throws Exception {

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

  /**
   * Times each kind of first answer after a start of its own.
   *
   * @param data a folder that stays, and may have been filled by an earlier run; or null
   */
  void stored(Timings timings, int megabytes, @Nullable Path data) throws Exception {
    try (SeraiProcess server = SeraiProcess.launch(launcher, data)) {
      long copies = fill(server, megabytes);
      long last = copies * SEED_ROWS - 1;
      String size = "start with %,d MB, %,d rows: ".formatted(megabytes(server.data()), last + 1);
      String byKey = "SELECT customer FROM stored WHERE id = " + last;
      String byIndex = "SELECT count(%s) FROM stored WHERE customer = 7";
      String ofView = "SELECT sales FROM spending WHERE customer = 7";
      server.stop();
      timings.put(
          size + "a row by key", answer(server, byKey, "" + (SEED_ROWS - 1) * STRIDE % SEED_ROWS));
      server.stop();
      timings.put(
          size + "numbers by an index", answer(server, byIndex.formatted("amount"), "" + copies));
      server.stop();
      // The first value that is read of a chunk's column verifies all of that column.
      timings.put(
          size + "long texts by an index", answer(server, byIndex.formatted("note"), "" + copies));
      server.stop();
      timings.put(size + "a row of a view", answer(server, ofView, "" + copies));
      String mark = Long.toString(System.currentTimeMillis());
      server.execute(
          "UPDATE stored SET mark = %s WHERE id %% %d = 0 OR id > %d"
              .formatted(mark, SCATTER, last - SEED_ROWS));
      server.kill();
      String updated = "SELECT mark FROM stored WHERE id = " + last;
      timings.put(size + "an updated row, after a kill", answer(server, updated, mark));
      server.execute("CHECKPOINT");
      server.stop();
    }
  }

  /** Copies the seed under new keys until the folder is so large, and counts all the copies. */
  private static long fill(SeraiProcess server, int megabytes) throws IOException {
    server.execute(TABLES);
    long copies = Long.parseLong(server.query("SELECT count(*) FROM stored").get(0)) / SEED_ROWS;
    for (; copies == 0 || megabytes(server.data()) < megabytes; copies++) {
      server.execute(
          "INSERT INTO stored SELECT id + %d, customer, amount, 0, note FROM seed"
              .formatted(copies * SEED_ROWS),
          "CHECKPOINT");
    }
    server.execute(
        "CREATE INDEX IF NOT EXISTS by_customer ON stored (customer)",
        "CREATE MATERIALIZED VIEW IF NOT EXISTS spending AS"
            + " SELECT customer, count(*) AS sales, sum(amount) AS total FROM stored GROUP BY customer",
        "CHECKPOINT");
    return copies;
  }

  private static double answer(SeraiProcess stopped, String sql, String row) throws Exception {
    return Timings.millis(
        () -> {
          stopped.start();
          try (Endpoint serai = Endpoint.of(stopped)) {
            serai.expect(sql, row);
          }
        });
  }

  private static long megabytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum() / 1_000_000;
    }
  }
}
