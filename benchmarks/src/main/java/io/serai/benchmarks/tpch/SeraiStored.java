package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.Changes;
import io.serai.benchmarks.streams.Input;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.SeraiInput;
import io.serai.benchmarks.streams.View;
import io.serai.benchmarks.streams.Workload;
import io.serai.core.column.Batch;
import io.serai.core.source.SourceContext;
import io.serai.core.table.Edit;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The stream through a whole warehouse, which logs each step to disk and stores every column of the
 * tables. A step is one transaction of a source, so steps that wait are committed as a group.
 */
record SeraiStored(Workload data, List<View> views) implements Job<Map<View, Measurement>> {
  @Override
  public Map<View, Measurement> run() throws Exception {
    Map<View, Measurement> results = new HashMap<>();
    for (View view : views) {
      results.put(view, measure(view));
    }
    return results;
  }

  private Measurement measure(View view) throws Exception {
    List<Input> inputs =
        view.inputs(data.tables()).stream()
            .map(read -> new Input(read.position(), read.table(), read.table().columns()))
            .toList();
    SeraiInput input = new SeraiInput(data.changes(), inputs, Changes.STEP);
    AtomicReference<Contents> last = new AtomicReference<>(new Contents());
    double seconds =
        Measurement.bestOf(() -> time(view, input, last.updateAndGet(old -> new Contents())));
    return new Measurement(input.changes(), input.changes() / seconds, last.getAndSet(null), "");
  }

  private double time(View view, SeraiInput input, Contents contents) throws IOException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder());
        Session session = warehouse.session()) {
      SourceContext source = TpchSource.attach(warehouse);
      session.execute("SET search_path = public, tpch");
      session.execute("CREATE MATERIALIZED VIEW answer AS " + view.sql());
      session.execute("SELECT count(*) FROM answer");
      List<List<Edit>> steps = input.steps().stream().map(step -> edits(source, step)).toList();

      long start = System.nanoTime();
      TpchSource.commit(steps);
      // This waits for a view that has fallen behind its tables.
      session.execute("SELECT count(*) FROM answer");
      double seconds = (System.nanoTime() - start) / 1e9;

      session.execute("SELECT * FROM answer").forEach(row -> contents.add(row.values(), 1));
      return seconds;
    }
  }

  /** Copies the batches, since the warehouse takes them over. */
  static List<Edit> edits(SourceContext source, Map<Integer, List<Batch>> step) {
    List<Edit> edits = new ArrayList<>();
    for (SourceContext.Mirror mirror : source.tables()) {
      for (Batch batch :
          step.getOrDefault(Table.valueOf(mirror.table().localId()).position(), List.of())) {
        edits.add(new Edit.Rows(mirror.id(), batch.copy()));
      }
    }
    return edits;
  }
}
