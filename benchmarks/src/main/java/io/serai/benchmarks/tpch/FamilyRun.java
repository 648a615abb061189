package io.serai.benchmarks.tpch;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.LiveHeap;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Timelines;
import io.serai.benchmarks.streams.Changes;
import io.serai.benchmarks.streams.Input;
import io.serai.benchmarks.streams.SeraiInput;
import io.serai.benchmarks.streams.View;
import io.serai.core.column.Batch;
import io.serai.core.source.SourceContext;
import io.serai.maintenance.state.StateStore;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.jmx.TimelineMXBean;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.management.JMException;

/**
 * A family of views in a whole warehouse, and then each of its first few alone. The stream comes in
 * thirds. Half of the views are made before the first and half after it; the second is timed; the
 * warehouse restarts; and the last, which has the deletes, is timed.
 */
record FamilyRun(ViewFamily family, int count, TpchData data) implements Job<FamilyRun.Result> {
  /** Between them, so many views have every grouping and every measure. */
  private static final int ALONE = 4;

  /** Views are planned again within two seconds of the cause. */
  private static final Duration QUIET = Duration.ofMillis(2200);

  /**
   * What a third of the stream took, and what was held after it.
   *
   * @param viewSeconds the part of the time that commits spent on views
   * @param heap all that the warehouse holds there, and the state that has spilled
   */
  record Cost(double seconds, double viewSeconds, long state, long heap) implements Serializable {}

  /** Each list of costs has one before the restart and one after. */
  record Result(List<Cost> together, List<List<Cost>> alone, Map<View, Contents> contents)
      implements Serializable {}

  @Override
  public Result run() throws IOException, JMException {
    List<View> views = family.views(count);
    List<Input> inputs =
        views.get(0).inputs(data.tables()).stream()
            .map(read -> new Input(read.position(), read.table(), read.table().columns()))
            .toList();
    SeraiInput input = new SeraiInput(data.changes(), inputs, Changes.STEP);
    // This loads the classes, which are then not counted.
    measure(views.subList(0, 1), input, new HashMap<>());
    Map<View, Contents> contents = new HashMap<>();
    List<Cost> together = measure(views, input, contents);
    List<List<Cost>> alone = new ArrayList<>();
    for (View view : views.subList(0, Math.min(ALONE, count))) {
      alone.add(measure(List.of(view), input, new HashMap<>()));
    }

    return new Result(together, alone, contents);
  }

  @Override
  public String toString() {
    return count + " views of the family " + family + ", " + data;
  }

  private static List<Cost> measure(
      List<View> views, SeraiInput input, Map<View, Contents> contents)
      throws IOException, JMException {
    int steps = input.steps().size();
    List<List<Map<Integer, List<Batch>>>> thirds =
        IntStream.range(0, 3)
            .mapToObj(i -> input.steps().subList(steps * i / 3, steps * (i + 1) / 3))
            .toList();
    long heapBefore = LiveHeap.bytes();
    List<Cost> costs = new ArrayList<>();
    try (Scratch scratch = Scratch.create()) {
      try (Warehouse warehouse = Warehouse.open(scratch.folder())) {
        SourceContext source = TpchSource.attach(warehouse);
        create(views.subList(0, views.size() / 2), warehouse);
        commit(thirds.get(0), source);
        create(views.subList(views.size() / 2, views.size()), warehouse);
        costs.add(cost(views, thirds.get(1), warehouse, heapBefore));
      }
      try (Warehouse warehouse = Warehouse.open(scratch.folder())) {
        costs.add(cost(views, thirds.get(2), warehouse, heapBefore));
        for (View view : views) {
          Contents rows = contents.computeIfAbsent(view, first -> new Contents());
          warehouse.execute("TABLE " + view).forEach(row -> rows.add(row.values(), 1));
        }
      }
    } finally {
      Reference.reachabilityFence(input);
    }
    System.err.println("  " + views.size() + " " + costs);
    return costs;
  }

  private static void create(List<View> views, Warehouse warehouse) {
    try (Session session = warehouse.session()) {
      session.execute("SET search_path = public, tpch");
      for (View view : views) {
        session.execute("CREATE MATERIALIZED VIEW " + view + " AS " + view.sql());
        session.execute("TABLE " + view);
      }
    }
  }

  private static Cost cost(
      List<View> views, List<Map<Integer, List<Batch>>> steps, Warehouse warehouse, long heapBefore)
      throws JMException {
    warehouse.execute("SYNC");
    views.forEach(view -> warehouse.execute("TABLE " + view));
    TimelineMXBean timeline = Timelines.only();
    for (long seen = -1; views.size() > 1 && seen != timeline.getCommitGroupCount(); ) {
      seen = timeline.getCommitGroupCount();
      Uninterruptibles.sleepUninterruptibly(QUIET);
    }
    long viewNanos = timeline.getMaintenanceNanos();
    long start = System.nanoTime();
    commit(steps, TpchSource.started());
    double seconds = (System.nanoTime() - start) / 1e9;
    double viewSeconds = (timeline.getMaintenanceNanos() - viewNanos) / 1e9;
    StateStore state = StateStore.shared();
    return new Cost(
        seconds, viewSeconds, state.bytes(), LiveHeap.bytes() - heapBefore + state.scratchBytes());
  }

  /** One at a time, so that the commit groups are the same however many views there are. */
  private static void commit(List<Map<Integer, List<Batch>>> steps, SourceContext source) {
    steps.forEach(step -> TpchSource.commit(List.of(SeraiStored.edits(source, step))));
  }
}
