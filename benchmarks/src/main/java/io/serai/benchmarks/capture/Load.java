package io.serai.benchmarks.capture;

import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The orders whose way to a follower is timed, and before them twice as many to warm it up. */
record Load(int perSecond, int seconds) implements Serializable {
  private static final int WARM_UP_SPEED = 4;

  /** All orders, whose ids run from 1. */
  int orders() {
    return 3 * timedOrders();
  }

  void run(Shop shop) throws IOException {
    shop.takeOrders(orders() - timedOrders() - perSecond, WARM_UP_SPEED * perSecond);
    // The first second lets whatever the warm-up has queued drain away.
    shop.takeOrders(perSecond + timedOrders(), perSecond);
  }

  /**
   * The milliseconds that each timed order took.
   *
   * @param arrival from an order's position to when it arrived, in microseconds since 1970
   */
  double[] latencies(Shop shop, IntToLongFunction arrival) throws SQLException {
    List<Long> commits = shop.numbers(microseconds("pg_xact_commit_timestamp(xmin)"));
    return IntStream.range(orders() - timedOrders(), orders())
        .mapToDouble(i -> (arrival.applyAsLong(i) - commits.get(i)) / 1e3)
        .toArray();
  }

  /** A query for a moment in the life of each order. */
  static String microseconds(String moment) {
    return "SELECT (extract(epoch FROM " + moment + ") * 1e6)::bigint FROM orders ORDER BY id";
  }

  private int timedOrders() {
    return perSecond * seconds;
  }
}
