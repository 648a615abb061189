package io.serai.maintenance.star;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.StarNode;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Works out the rows of a Startable, in order. It keeps nothing between calls, and its sinks may
 * keep the batches that they are given.
 *
 * @param checkIn run about once a batch; it stops a call by throwing
 */
public record WideRows(StarNode plan, StateStore state, Runnable checkIn) {
  /** Sends all rows, in order. */
  public void all(Contents tables, BatchSink sink) {
    List<Type> types = plan.narrow().types();
    int width = types.size() - plan.order().size();
    List<Integer> order = IntStream.range(width, types.size()).boxed().toList();
    int[] carried = IntStream.range(0, width).toArray();
    Feed stored = Feed.allRows(tables);
    try (RowSorter sorter = new RowSorter(types, order, state, RowSorter.LOAD_BYTES, checkIn)) {
      Query.run(plan.narrow(), stored, sorter, checkIn, state);
      Rejoined rejoined = new Rejoined(sink);
      Feed sorted =
          (relation, selection, joins) -> {
            if (relation == StarNode.NARROW) {
              sorter.sendTo(
                  facts -> {
                    joins.accept(facts.select(carried));
                    rejoined.flush();
                  });
            } else {
              stored.read(relation, selection, joins);
            }
          };
      Query.run(plan.widen(), sorted, rejoined, checkIn, state);
      rejoined.flush();
    }
  }

  /** Sends the stored rows from an id on, in order. */
  public void reordered(TableVersion rows, long firstId, BatchSink sink) {
    try (RowSorter sorter =
        new RowSorter(plan.types(), plan.order(), state, RowSorter.LOAD_BYTES, checkIn)) {
      rows.scanFrom(firstId, rows.layout().columnIds(), sorter);
      sorter.sendTo(batch -> sink.accept(batch.copy()));
    }
  }

  /** Puts the rows of one batch of facts in order again, since a join sends the unmatched apart. */
  private final class Rejoined implements BatchSink {
    private final BatchSink sink;
    private Batch rows = Batch.of(plan.types());
    private int parts;

    Rejoined(BatchSink sink) {
      this.sink = sink;
    }

    @Override
    public void accept(Batch part) {
      rows.append(part);
      parts++;
      if (rows.bytes() >= RowSorter.LOAD_BYTES) {
        flush();
      }
    }

    void flush() {
      if (parts > 1) {
        Batch sorted = Batch.of(plan.types());
        sorted.gather(rows, new Ranks(plan.order(), state).sort(rows), rows.size());
        rows = sorted;
      }
      if (parts > 0) {
        sink.accept(rows);
        rows = Batch.of(plan.types());
        parts = 0;
      }
    }
  }
}
