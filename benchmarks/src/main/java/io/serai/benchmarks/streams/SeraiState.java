package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.LiveHeap;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.planner.Plan;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@link SeraiOperators} hold at the end of the stream: the growth of the live heap, and what
 * has spilled.
 */
public record SeraiState(Workload workload, List<View> views)
    implements Job<Map<View, SeraiState.Result>> {
  /** The bytes, and the rows by which the run is checked. */
  public record Result(long bytes, Contents contents) implements Serializable {}

  @Override
  public Map<View, Result> run() {
    Changes stream = workload.changes();
    Map<View, Result> results = new HashMap<>();
    for (View view : views) {
      List<Input> inputs = view.inputs(workload.tables());
      Plan plan = SeraiOperators.plan(view, inputs);
      List<Feed> steps =
          new SeraiInput(stream, inputs, Changes.STEP)
              .steps().stream().map(step -> SeraiOperators.feed(step, inputs)).toList();
      Contents contents = new Contents();
      SeraiOperators.time(plan, steps, changes -> SeraiOperators.addTo(contents, changes));
      results.put(view, new Result(growth(plan, steps), contents));
    }
    return results;
  }

  private static long growth(Plan plan, List<Feed> steps) {
    long before = LiveHeap.bytes();
    try (Dataflow dataflow = new Dataflow(StateStore.shared())) {
      Output output = dataflow.addInParts(plan.root(), changes -> {});
      steps.forEach(step -> dataflow.step(step, Limit.NONE));
      output.throwIfFailed();
      return LiveHeap.bytes() - before + StateStore.shared().scratchBytes();
    } finally {
      Reference.reachabilityFence(steps);
    }
  }
}
