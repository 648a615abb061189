package io.serai.modeling.vault.load;

import io.serai.core.error.SeraiException;
import io.serai.core.thread.Threads;
import io.serai.warehouse.engine.Cancellation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a statement's tasks on several threads. The first failure stops them all. */
final class Crew {
  private final int threads;
  private final Cancellation cancellation;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Crew(int threads, Cancellation cancellation) {
    this.threads = threads;
    this.cancellation = cancellation;
  }

  /** Returns or throws only once no task is running. */
  void run(List<Runnable> tasks) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, Threads.named("vault-load"));
    CompletableFuture<Void> all =
        CompletableFuture.allOf(
            tasks.stream()
                .map(task -> CompletableFuture.runAsync(() -> attempt(task), pool))
                .toArray(CompletableFuture<?>[]::new));
    pool.shutdown();
    attempt(() -> cancellation.await(all));
    all.join();
    checkIn();
  }

  /** Throws if the work should stop. */
  void checkIn() {
    Throwable cause = failure.get();
    if (cause != null) {
      throw SeraiException.from(cause);
    }
  }

  private void attempt(Runnable task) {
    try {
      checkIn();
      task.run();
    } catch (RuntimeException | Error cause) {
      failure.compareAndSet(null, cause);
    }
  }
}
