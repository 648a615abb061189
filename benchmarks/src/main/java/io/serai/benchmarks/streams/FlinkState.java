package io.serai.benchmarks.streams;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.LiveHeap;
import io.serai.benchmarks.streams.FlinkSettings.Batches;
import io.serai.benchmarks.streams.FlinkSettings.Joins;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.LongSupplier;

/**
 * The bytes by which Flink's live heap grows from a job's first change to its last, for each size.
 * Each view gets the join strategy that needs least on the shortest stream. A size that no run
 * finishes is left out.
 */
public record FlinkState(List<Workload> sizes, List<View> views)
    implements Job<Map<View, List<Long>>> {
  /** Flink's heap moves by about so much from one collection to the next. */
  public static final long NOISE_BYTES = 2_000_000;

  private static final double FIRST_LIMIT_SECONDS = 5;
  private static final double LIMIT_SECONDS = 120;

  /** Longer than Flink holds a buffer that is not full. */
  private static final Duration PAUSE = Duration.ofMillis(120);

  @Override
  public Map<View, List<Long>> run() throws Exception {
    Map<View, List<Long>> results = new HashMap<>();
    for (View view : views) {
      results.put(view, measure(view));
      System.err.println(view + " " + results.get(view));
    }
    return results;
  }

  private List<Long> measure(View view) throws Exception {
    List<Input> inputs = view.inputs(sizes.get(0).tables());
    List<Joins> strategies =
        inputs.size() > 2 ? List.of(Joins.values()) : List.of(Joins.AS_WRITTEN);
    FlinkInput nothing = new FlinkInput(sizes.get(0).changes(), List.of());
    List<Long> least = new ArrayList<>();
    for (Workload size : sizes) {
      FlinkInput input = new FlinkInput(size.changes(), inputs).withCachesFilled();
      TreeMap<Long, Joins> grown = new TreeMap<>();
      for (Joins joins : strategies) {
        // Flink lets go of a job only during the next, so one with no input comes between.
        growth(view, nothing, Joins.AS_WRITTEN, FIRST_LIMIT_SECONDS);
        growth(view, input, joins, least.isEmpty() ? FIRST_LIMIT_SECONDS : LIMIT_SECONDS)
            .ifPresent(bytes -> grown.put(bytes, joins));
      }
      if (grown.isEmpty()) {
        break;
      }
      least.add(grown.firstKey());
      strategies = List.of(grown.firstEntry().getValue());
    }
    return least;
  }

  private OptionalLong growth(View view, FlinkInput input, Joins joins, double limit)
      throws Exception {
    List<Long> heap = new CopyOnWriteArrayList<>();
    Runnable note =
        () -> {
          awaitIdleTasks();
          heap.add(LiveHeap.bytes());
        };
    try (FlinkCluster cluster = new FlinkCluster()) {
      return new FlinkView(cluster, sizes.get(0), view)
              .observe(input, new FlinkSettings(0, joins, 1, Batches.NONE), limit, note)
          ? OptionalLong.of(heap.get(1) - heap.get(0))
          : OptionalLong.empty();
    } catch (ExecutionException | RuntimeException | AssertionError failure) {
      System.err.println("  with " + joins + ": " + Throwables.getRootCause(failure));
      return OptionalLong.empty();
    }
  }

  /** Until the other tasks have started, or have worked off what was sent to them. */
  private static void awaitIdleTasks() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    LongSupplier busy =
        () -> Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum();
    long before;
    do {
      before = busy.getAsLong();
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    } while (busy.getAsLong() - before > PAUSE.toNanos() / 10 || isAnotherTaskRunnable());
  }

  /** On a busy machine, a task with work to do may get no processor time. */
  private static boolean isAnotherTaskRunnable() {
    Thread source = Thread.currentThread();
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !thread.equals(source) && thread.getState() == Thread.State.RUNNABLE)
        .anyMatch(thread -> source.getThreadGroup().equals(thread.getThreadGroup()));
  }
}
