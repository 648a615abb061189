package io.serai.benchmarks.capture;

import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.core.error.Problem;
import io.serai.maintenance.timeline.Timestamps;
import io.serai.warehouse.ViewChange;
import io.serai.warehouse.ViewSubscriber;
import io.serai.warehouse.Warehouse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An order arrives when a subscriber sees it in the view, which is after it is on Serai's disk. */
record SeraiLatency(Load load) implements Job<double[]> {
  @Override
  public double[] run() throws Exception {
    try (PostgresServer server = Shop.startServer();
        Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      Shop shop = Shop.create(server);
      shop.followIn(warehouse);
      Arrivals arrivals = new Arrivals(load.orders());
      warehouse.subscribe("sale", false, arrivals);
      load.run(shop);
      long[] moments = arrivals.all.get(1, TimeUnit.MINUTES);
      shop.check(warehouse);
      return load.latencies(shop, order -> moments[order]);
    }
  }

  private static final class Arrivals implements ViewSubscriber {
    private final CompletableFuture<long[]> all = new CompletableFuture<>();
    private final long[] moments;
    private int seen;

    Arrivals(int orders) {
      moments = new long[orders];
    }

    @Override
    public void changed(ViewChange change) {
      long now = Timestamps.now();
      for (int row = 0; row < change.rows().size(); row++) {
        moments[(int) change.rows().column(0).word(row) - 1] = now;
      }
      seen += change.rows().size();
      if (seen == moments.length) {
        all.complete(moments);
      }
    }

    @Override
    public void stalled(Problem problem) {
      failed(problem);
    }

    @Override
    public void failed(Problem problem) {
      all.completeExceptionally(problem.toException());
    }
  }
}
