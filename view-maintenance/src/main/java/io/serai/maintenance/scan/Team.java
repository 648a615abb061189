package io.serai.maintenance.scan;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.thread.Threads;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * The threads that share some {@link Work} of a query. The query's thread is one of them, and alone
 * sends rows on: it does so between its own pieces.
 */
final class Team {
  /** A scan that ends sooner would spend longer on waking a helper than that could save. */
  private static final long ALONE_NANOS = 200_000;

  /** All queries share these, and none waits for one. */
  private static final Semaphore SPARE_CORES =
      new Semaphore(Runtime.getRuntime().availableProcessors() - 1);

  private static final ExecutorService HELPERS =
      Executors.newCachedThreadPool(Threads.named("scan"));

  private final Work work;
  private final OperatorContext context;
  private final Handover handover = new Handover();
  private final long start = System.nanoTime();

  /** What any threads may take part in. */
  interface Work {
    /** Whether every piece has been taken. */
    boolean isTaken();

    /**
     * Does some pieces in a dataflow of its own.
     *
     * @param checkIn run about once a batch; it stops the work by throwing
     * @param between run often, where the sink may be given other threads' rows
     */
    void takeSome(BatchSink sink, StateStore state, Runnable checkIn, Runnable between);
  }

  Team(Work work, OperatorContext context) {
    this.work = work;
    this.context = context;
  }

  /** Returns, or throws, only when no helper works any more. */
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
    if (System.nanoTime() - start > ALONE_NANOS && !work.isTaken() && SPARE_CORES.tryAcquire()) {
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

  private void work(BatchSink sink, StateStore state, Runnable checkIn, Runnable between) {
    try (state) {
      do {
        work.takeSome(sink, state, checkIn, between);
      } while (!work.isTaken() && !sink.isSatisfied());
    }
  }
}
