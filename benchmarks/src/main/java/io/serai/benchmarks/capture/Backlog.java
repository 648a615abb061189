package io.serai.benchmarks.capture;

import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Job;

/** The seconds that a reader takes over a backlog, after warming up on one of half the size. */
interface Backlog extends Job<Double> {
  int rows();

  /** Starts to follow the shop, stops, lets so many orders pile up, and times their reading. */
  double catchUp(Shop shop, int orders) throws Exception;

  @Override
  default Double run() throws Exception {
    try (PostgresServer server = Shop.startServer()) {
      int transactions = rows() / Shop.ROWS_PER_TRANSACTION;
      catchUp(Shop.create(server), (transactions + 1) / 2 * Shop.ROWS_PER_TRANSACTION);
      System.gc();
      return catchUp(Shop.create(server), rows());
    }
  }
}
