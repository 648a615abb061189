package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.streams.Changes;
import io.serai.benchmarks.streams.Input;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.SeraiInput;
import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.warehouse.Warehouse;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The second half of the stream through two warehouses with all the views. One has gone through a
 * {@link SchemaHistory} during the first half. The other has had the final columns all along.
 */
record Ageing(TpchData data, int pairsOfRuns) implements Job<Ageing.Rates> {
  /** The best of the runs, in row changes a second. */
  record Rates(double fresh, double aged) implements Serializable {}

  @Override
  public Rates run() throws Exception {
    List<Map<Integer, List<Batch>>> steps =
        new SeraiInput(data.changes(), Input.whole(data.tables()), Changes.STEP).steps();
    double fresh = 0;
    double aged = 0;
    for (int pair = 0; pair < pairsOfRuns; pair++) {
      Contents expected = new Contents();
      Contents found = new Contents();
      fresh = Math.max(fresh, rate(steps, false, expected));
      aged = Math.max(aged, rate(steps, true, found));
      String difference = found.difference(expected);
      if (!difference.isEmpty()) {
        throw new IllegalStateException("the views differ after the changes. " + difference);
      }
    }
    return new Rates(fresh, aged);
  }

  private static double rate(List<Map<Integer, List<Batch>>> steps, boolean ages, Contents views)
      throws Exception {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      SchemaHistory history = new SchemaHistory(TpchSource.attach(warehouse));
      if (!ages) {
        history.skipToTheEnd();
      }
      TpchSource.createViews(warehouse);
      int half = steps.size() / 2;
      for (int step = 0; step < half; step++) {
        TpchSource.commit(List.of(history.edits(steps.get(step))));
        history.advanceTo(SchemaHistory.CHANGES * (step + 1) / half);
      }
      awaitViews(warehouse);
      warehouse.execute("CHECKPOINT");

      List<List<Edit>> rest = steps.stream().skip(half).map(history::edits).toList();
      long changes =
          rest.stream().flatMap(List::stream).mapToLong(it -> ((Edit.Rows) it).rows().size()).sum();
      double seconds =
          Measurement.timed(
              () -> {
                long start = System.nanoTime();
                TpchSource.commit(rest);
                awaitViews(warehouse);
                return (System.nanoTime() - start) / 1e9;
              });
      for (Query query : Query.all()) {
        warehouse
            .execute("SELECT '%s', * FROM %s".formatted(query, query))
            .forEach(row -> views.add(row.values(), 1));
      }
      return changes / seconds;
    }
  }

  /** A read waits for a view that has fallen behind its tables. */
  private static void awaitViews(Warehouse warehouse) {
    Query.all().forEach(query -> warehouse.execute("SELECT count(*) FROM " + query));
  }
}
