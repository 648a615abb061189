package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.table.Statistics;
import io.serai.core.value.JavaValues;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Like for like with Flink: the stream goes from memory to the operators, and the view's change is
 * copied out after each step. No table is stored and nothing is logged. The plan is made before any
 * row arrives, so from no statistics.
 */
public record SeraiOperators(Workload workload, List<View> views)
    implements Job<Map<View, Measurement>> {
  private static final String SCHEMA = "stream";

  @Override
  public Map<View, Measurement> run() throws Exception {
    Changes stream = workload.changes();
    Map<View, Measurement> results = new HashMap<>();
    for (View view : views) {
      List<Input> inputs = view.inputs(workload.tables());
      Plan plan = plan(view, inputs);
      System.err.println(view);
      plan.explain().forEach(line -> System.err.println("  " + line));
      SeraiInput input = new SeraiInput(stream, inputs, Changes.STEP);
      List<Feed> steps = input.steps().stream().map(step -> feed(step, inputs)).toList();
      Contents contents = new Contents();
      time(plan, steps, changes -> addTo(contents, changes));
      double seconds = Measurement.bestOf(() -> time(plan, steps, Batch::copy));
      results.put(view, new Measurement(input.changes(), input.changes() / seconds, contents, ""));
    }
    return results;
  }

  static Plan plan(View view, List<Input> inputs) {
    Source source = new Source(0, SCHEMA, SCHEMA, Map.of(), "", "", Source.Phase.ACTIVE);
    Catalog catalog = Catalog.empty(SCHEMA).withSource(source);
    for (Input input : inputs) {
      catalog = catalog.withRelation(MirroredTable.of(id(input), source, input.table(), true));
    }
    BindSettings settings =
        new BindSettings(
            List.of(SCHEMA),
            ZoneOffset.UTC,
            Instant.EPOCH,
            "",
            name -> null,
            List.of(),
            List.of(),
            false);
    BoundQuery bound = new Binder(catalog, settings).query(Parser.query(view.sql()));
    return new Planner(table -> Statistics.EMPTY).planView(bound);
  }

  static double time(Plan plan, List<Feed> steps, BatchSink sink) {
    try (Dataflow dataflow = new Dataflow(StateStore.shared())) {
      Output output = dataflow.addInParts(plan.root(), sink);
      long start = System.nanoTime();
      for (Feed step : steps) {
        dataflow.step(step, Limit.NONE);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      output.throwIfFailed();
      return seconds;
    }
  }

  static Feed feed(Map<Integer, List<Batch>> step, List<Input> inputs) {
    return (relation, selection, sink) -> {
      for (Input input : inputs) {
        if (id(input) == relation && step.containsKey(input.position())) {
          List<Integer> present = input.columns().stream().map(Attribute::localId).toList();
          int[] positions = selection.columnIds().stream().mapToInt(present::indexOf).toArray();
          step.get(input.position()).forEach(batch -> sink.accept(batch.select(positions)));
        }
      }
    };
  }

  static long id(Input input) {
    return input.position() + 1L;
  }

  static void addTo(Contents contents, Batch changes) {
    for (int row = 0; row < changes.size(); row++) {
      List<@Nullable Object> cells = new ArrayList<>();
      for (Column column : changes.columns()) {
        cells.add(JavaValues.toJava(column, row));
      }
      contents.add(cells, changes.weight(row));
    }
  }
}
