package io.serai.acceptance.server;

import io.serai.acceptance.SeraiProcess;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small table whose joins with itself give results of any size. */
final class Numbers {
  private Numbers() {}

  /** Makes a table with the numbers 0 to 999 in its column {@code n}. */
  static void create(SeraiProcess server, String table) {
    String rows =
        IntStream.range(0, 1000).mapToObj(n -> "(" + n + ")").collect(Collectors.joining(","));
    server.execute(
        "CREATE TABLE %s (n integer); INSERT INTO %s VALUES %s".formatted(table, table, rows));
  }

  /** A query that returns a billion rows. */
  static String endless(String table) {
    return "SELECT a.n, b.n, c.n FROM %1$s a, %1$s b, %1$s c".formatted(table);
  }
}
