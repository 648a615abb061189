package io.serai.acceptance.demand;

import com.google.common.collect.Comparators;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.plan.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The rows of some relations at one moment, or their change. */
public final class State {
  private static final int BATCH_ROWS = 5;

  private final Map<Long, Layout> layouts;
  private final Map<Long, Tally<List<Value>>> tables = new HashMap<>();

  public State(Schema schema) {
    this(schema.layouts());
    layouts.put(Clock.RELATION, Clock.LAYOUT);
  }

  private State(Map<Long, Layout> layouts) {
    this.layouts = new HashMap<>(layouts);
  }

  public Tally<List<Value>> rows(long relation) {
    return tables.getOrDefault(relation, new Tally<>());
  }

  /** The same, but for the rows of one relation. */
  public State with(long relation, Tally<List<Value>> rows) {
    State state = new State(layouts);
    state.tables.putAll(tables);
    state.tables.put(relation, rows);
    return state;
  }

  State with(long relation, List<Value> row, long weight) {
    Tally<List<Value>> rows = rows(relation).copy();
    rows.add(row, weight);
    return with(relation, rows);
  }

  public State at(Value time) {
    return with(Clock.RELATION, new Tally<>(Map.of(List.of(time), 1L)));
  }

  State with(long relation, Layout layout, Tally<List<Value>> rows) {
    State state = with(relation, rows);
    state.layouts.put(relation, layout);
    return state;
  }

  /** The change from another state to this one. */
  State since(State before) {
    State change = new State(layouts);
    tables.forEach(
        (relation, rows) -> change.tables.put(relation, rows.minus(before.rows(relation))));
    return change;
  }

  /** Sends every row. */
  Feed ignoringHints() {
    return (relation, selection, sink) -> send(relation, selection, row -> true, sink);
  }

  /** Sends no row that a hint lets it leave out. */
  Feed honouringHints() {
    return (relation, selection, sink) ->
        send(relation, selection, hints(layouts.get(relation), selection), sink);
  }

  private void send(
      long relation, Selection selection, Predicate<List<Value>> test, BatchSink sink) {
    Layout layout = layouts.get(relation);
    int[] positions = layout.positions(selection.columnIds());
    Batch batch = Batch.of(Arrays.stream(positions).mapToObj(layout.types()::get).toList());
    for (Map.Entry<List<Value>, Long> row : rows(relation).weights().entrySet()) {
      if (!sink.isSatisfied() && test.test(row.getKey())) {
        for (int i = 0; i < positions.length; i++) {
          row.getKey().get(positions[i]).appendTo(batch.column(i));
        }
        batch.endRow(row.getValue());
      }
      if (batch.size() >= Math.max(BATCH_ROWS, rows(relation).weights().size() / BATCH_ROWS)) {
        sink.accept(batch);
        batch.clear();
      }
    }
    if (!batch.isEmpty()) {
      sink.accept(batch);
    }
  }

  private static Predicate<List<Value>> hints(Layout layout, Selection selection) {
    Predicate<List<Value>> test = row -> true;
    for (Selection.Bound bound : selection.bounds()) {
      int position = layout.columnIds().indexOf(bound.columnId());
      test = test.and(row -> isWithin(row.get(position), bound));
    }
    Seek seek = selection.seek();
    if (seek == null) {
      return test;
    }
    int[] positions = layout.positions(seek.index().stream().map(IndexKey::columnId).toList());
    Tally<List<Value>> prefixes = new Tally<>();
    Tally.into(prefixes, seek.prefixes().types()).accept(seek.prefixes());
    Set<List<Value>> keys = new TreeSet<>(Comparators.lexicographical(State::compare));
    keys.addAll(prefixes.weights().keySet());
    return test.and(row -> keys.contains(Arrays.stream(positions).mapToObj(row::get).toList()));
  }

  private static boolean isWithin(Value value, Selection.Bound bound) {
    return !value.isNull()
        && (bound.low() == null || compare(value, bound.low()) >= 0)
        && (bound.high() == null || compare(value, bound.high()) <= 0);
  }

  private static int compare(Value a, Value b) {
    return a.isNull() || b.isNull()
        ? Boolean.compare(a.isNull(), b.isNull())
        : Ordering.of(a.type()).compare(a.word(), a.heap(), b.word(), b.heap());
  }
}
