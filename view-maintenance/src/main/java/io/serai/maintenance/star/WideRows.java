package io.serai.maintenance.star;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Filter;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.StarNode;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the rows of a Startable, their change and their order. It keeps nothing between calls,
 * and its sinks may keep the batches that they are given.
 *
 * @param checkIn run about once a batch; it stops a call by throwing
 */
public record WideRows(StarNode plan, StateStore state, Runnable checkIn) {
  /** Sends all rows, in order. */
  public void all(Contents tables, BatchSink sink) {
    List<Type> types = plan.narrow().types();
    int width = types.size() - plan.order().size();
    Ranks ranks = new Ranks(IntStream.range(width, types.size()).boxed().toList(), state);
    int[] carried = IntStream.range(0, width).toArray();
    Feed stored = Feed.allRows(tables);
    try (RowSorter sorter = new RowSorter(types, ranks, RowSorter.LOAD_BYTES, checkIn)) {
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
    Ranks ranks = new Ranks(plan.order(), state);
    try (RowSorter sorter = new RowSorter(plan.types(), ranks, RowSorter.LOAD_BYTES, checkIn)) {
      rows.scanFrom(firstId, rows.layout().columnIds(), sorter);
      sorter.sendTo(batch -> sink.accept(batch.copy()));
    }
  }

  /**
   * The net change: batches of removals, and then batches of additions. Null if it finds more than
   * so many rows of the tables to have changed.
   */
  public @Nullable List<Batch> change(Contents before, Contents after, long mostRows) {
    Ration ration = new Ration(mostRows);
    Feed old =
        (relation, selection, sink) -> {
          TableVersion table = requireNonNull(before.table(relation));
          Selection sought = relation == plan.fact() ? ofFacts(selection, table) : selection;
          Feed.allRows(before).read(relation, sought, sink);
        };
    Feed changes = Feed.changes(before, after);
    List<Batch> change = new ArrayList<>();
    try {
      new Demand(old, Runnable::run, state, checkIn)
          .change(
              plan.input(),
              (relation, selection, sink) -> changes.read(relation, selection, ration.of(sink)),
              rows -> change.add(rows.copy()),
              (problem, weight) -> {
                throw problem.toException();
              });
    } catch (Ration.UsedUp tooMany) {
      return null;
    }
    return change;
  }

  /** An index on a foreign key of the facts is too large to build unasked: one pass serves. */
  private static Selection ofFacts(Selection selection, TableVersion facts) {
    Seek seek = selection.seek();
    if (seek == null
        || seek.storedKeys(facts.layout()) != null
        || facts.indexBytes(seek.index()) > 0) {
      return selection;
    }
    List<Filter> filters = new ArrayList<>();
    for (int i = 0; i < seek.prefixes().width(); i++) {
      filters.add(among(seek.index().get(i).columnId(), seek.prefixes(), i));
    }
    return Selection.of(selection.columnIds()).withFilters(filters);
  }

  private static Filter among(int columnId, Batch keys, int position) {
    Column values = keys.column(position);
    if (values.type().kind().isOrderedByWord()) {
      return Filter.Keys.of(columnId, values);
    }
    Ordering order = Ordering.of(values.type());
    Set<Value> sorted =
        new TreeSet<>((a, b) -> order.compare(a.word(), a.heap(), b.word(), b.heap()));
    IntStream.range(0, keys.size())
        .filter(row -> !values.isNull(row))
        .forEach(row -> sorted.add(Value.of(values.type(), values.word(row), values.heap())));
    return new Filter.Ranges(
        columnId,
        sorted.stream().map(it -> new Filter.Range(it, true, it, true)).toList(),
        values.hasNulls());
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
