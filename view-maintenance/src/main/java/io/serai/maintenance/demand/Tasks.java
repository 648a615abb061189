package io.serai.maintenance.demand;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the independent work of one call side by side. Whoever needs a result that nobody has begun
 * works it out, so no thread waits for a place in the executor.
 */
final class Tasks {
  private final Executor executor;
  private final Runnable checkCancelled;
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

  Tasks(Executor executor, Runnable checkCancelled) {
    this.executor = executor;
    this.checkCancelled = checkCancelled;
  }

  /** Throws if the call is cancelled, or another of its tasks has failed. */
  void checkIn() {
    checkCancelled.run();
    throwIfFailed();
  }

  /** Returns or throws only when none of the tasks is running. */
  <T, R> List<R> map(List<T> items, Function<T, R> work) {
    List<FutureTask<R>> tasks = new ArrayList<>();
    items.forEach(item -> tasks.add(new FutureTask<>(() -> guard(() -> work.apply(item)))));
    try {
      tasks.stream().skip(1).forEach(this::offer);
    } finally {
      tasks.forEach(FutureTask::run);
    }
    List<R> results = new ArrayList<>();
    for (FutureTask<R> task : tasks) {
      try {
        results.add(Uninterruptibles.getUninterruptibly(task));
      } catch (ExecutionException failed) {
        firstFailure.compareAndSet(null, failed.getCause());
      }
    }
    throwIfFailed();
    return results;
  }

  <T> void run(List<T> items, Consumer<T> work) {
    map(
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }

  /** Works a result out once, however many threads ask for it. */
  <K, R> R once(ConcurrentHashMap<K, FutureTask<R>> known, K key, Supplier<R> work) {
    FutureTask<R> task = known.computeIfAbsent(key, first -> new FutureTask<>(work::get));
    task.run();
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException failed) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(failed.getCause()));
      throw new IllegalStateException(failed);
    }
  }

  private void offer(Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException busy) {
      task.run();
    }
  }

  private <R> R guard(Supplier<R> work) {
    try {
      checkIn();
      return work.get();
    } catch (RuntimeException | VirtualMachineError failure) {
      firstFailure.compareAndSet(null, failure);
      throw failure;
    }
  }

  private void throwIfFailed() {
    Throwable failure = firstFailure.get();
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
  }
}
