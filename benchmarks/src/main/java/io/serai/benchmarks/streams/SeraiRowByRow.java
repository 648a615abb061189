package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.source.SourceTable;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.planner.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * As {@link SeraiOperators}, with a step for each change. Putting the change into a batch is part
 * of the time.
 */
public record SeraiRowByRow(Workload workload, List<View> views)
    implements Job<Map<View, Measurement>> {
  @Override
  public Map<View, Measurement> run() throws Exception {
    Changes stream = workload.changes();
    Map<View, Measurement> results = new HashMap<>();
    for (View view : views) {
      System.err.println(view);
      List<Input> inputs = view.inputs(workload.tables());
      Plan plan = SeraiOperators.plan(view, inputs);
      List<Feed> steps = new ArrayList<>();
      Input.replay(
          stream,
          inputs,
          (input, cells) -> {
            Rows rows = new Rows(input, cells);
            return change -> steps.add(new OneRow(rows, change.row(), change.kind().weight()));
          });
      Contents contents = new Contents();
      SeraiOperators.time(plan, steps, changes -> SeraiOperators.addTo(contents, changes));
      Batch out = Batch.of(plan.root().types());
      BatchSink copy =
          changes -> {
            out.clear();
            out.append(changes);
          };
      double seconds = Measurement.bestOf(() -> SeraiOperators.time(plan, steps, copy));
      results.put(view, new Measurement(steps.size(), steps.size() / seconds, contents, ""));
    }
    return results;
  }

  private record OneRow(Rows rows, int row, int weight) implements Feed {
    @Override
    public void read(long relation, Selection selection, BatchSink sink) {
      if (relation == rows.relation) {
        sink.accept(rows.one(row, weight, selection));
      }
    }
  }

  /** A table's cells, and a batch for each scan of it. */
  private static final class Rows {
    private final long relation;
    private final List<Integer> columnIds;
    private final List<Cells> cells;
    private final Input input;
    private final IdentityHashMap<Selection, Scanned> scans = new IdentityHashMap<>();

    private record Scanned(Batch batch, List<Cells> cells) {}

    Rows(Input input, List<Cells> cells) {
      this.relation = SeraiOperators.id(input);
      this.columnIds = input.columns().stream().map(SourceTable.Attribute::localId).toList();
      this.cells = cells;
      this.input = input;
    }

    Batch one(int row, int weight, Selection selection) {
      Scanned scan = scans.get(selection);
      if (scan == null) {
        List<Integer> positions = selection.columnIds().stream().map(columnIds::indexOf).toList();
        Batch batch =
            Batch.of(positions.stream().map(at -> input.columns().get(at).type()).toList());
        scan = new Scanned(batch, positions.stream().map(cells::get).toList());
        scans.put(selection, scan);
      }
      scan.batch.clear();
      for (int i = 0; i < scan.batch.width(); i++) {
        scan.cells.get(i).appendTo(scan.batch.column(i), row);
      }
      scan.batch.endRow(weight);
      return scan.batch;
    }
  }
}
