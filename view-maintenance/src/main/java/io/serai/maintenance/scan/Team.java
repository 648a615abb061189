package io.serai.maintenance.scan;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.memory.HeapShares;
import io.serai.core.thread.Threads;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.SharedScan;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * The threads that run one pipeline over the chunks of a scan, each in a dataflow of its own. The
 * query's thread is one of them, and alone sends rows on: it does so between its own chunks.
 */
final class Team {
  /** A scan that ends sooner would spend longer on waking a helper than that could save. */
  private static final long ALONE_NANOS = 200_000;

  /** Partial groups are sent on at this size, so that they are never a second copy of the whole. */
  private static final long MAX_PARTIAL_BYTES = HeapShares.part(32, 16 << 20);

  /** All queries share these, and none waits for one. */
  private static final Semaphore SPARE_CORES =
      new Semaphore(Runtime.getRuntime().availableProcessors() - 1);

  private static final ExecutorService HELPERS =
      Executors.newCachedThreadPool(Threads.named("scan"));

  private final PlanNode pipeline;
  private final SharedScan scan;
  private final OperatorContext context;
  private final Handover handover = new Handover();
  private final long start = System.nanoTime();

  Team(PlanNode pipeline, SharedScan scan, OperatorContext context) {
    this.pipeline = pipeline;
    this.scan = scan;
    this.context = context;
  }

  /** Returns, or throws, only when no helper reads the table any more. */
  void run(boolean withHelpers) {
    BatchSink output = context.output();
    try (handover) {
      work(output, context.state().child(), context::checkIn, withHelpers ? this::lead : () -> {});
      while (!output.isSatisfied() && handover.awaitMore()) {
        context.checkIn();
        sendHandedOver();
      }
    }
  }

  private void lead() {
    sendHandedOver();
    if (System.nanoTime() - start > ALONE_NANOS && !scan.isTaken() && SPARE_CORES.tryAcquire()) {
      recruit();
    }
  }

  private void recruit() {
    handover.join();
    boolean isStarted = false;
    try {
      StateStore state = context.state().child();
      HELPERS.execute(() -> help(state));
      isStarted = true;
    } finally {
      if (!isStarted) {
        leave();
      }
    }
  }

  private void help(StateStore state) {
    try {
      work(handover, state, handover::requireOpen, () -> {});
    } catch (RuntimeException | Error failure) {
      handover.fail(failure);
    } finally {
      leave();
    }
  }

  private void leave() {
    SPARE_CORES.release();
    handover.leave();
  }

  private void sendHandedOver() {
    BatchSink output = context.output();
    for (Batch batch; !output.isSatisfied() && (batch = handover.poll()) != null; ) {
      output.accept(batch);
    }
  }

  private void work(BatchSink sink, StateStore state, Runnable checkIn, Runnable betweenChunks) {
    try (state) {
      do {
        Dataflow.runOnce(
            pipeline,
            (relation, selection, rows) ->
                scan.send(
                    rows,
                    () -> {
                      betweenChunks.run();
                      return !sink.isSatisfied() && state.bytes() < MAX_PARTIAL_BYTES;
                    }),
            sink,
            (nanos, rows) -> checkIn.run(),
            state);
      } while (!scan.isTaken() && !sink.isSatisfied());
    }
  }
}
