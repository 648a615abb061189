package io.serai.maintenance.star;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Filter;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.operator.LinearOperators;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.StarNode;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Works out how a Startable's rows change between two moments, from its stored tables alone. Its
 * sinks may keep their batches, in each of which all weights have one sign. A row is added only
 * after any equal one that goes has been removed.
 *
 * @param checkIn run about once a batch; it stops a call by throwing
 */
public record WideChange(
    StarNode plan, Contents before, Contents after, StateStore state, Runnable checkIn) {

  /**
   * Looks up what each changed row meets. It sends nothing, and gives false, if more than so many
   * rows have changed or are facts that it meets.
   */
  public boolean lookUp(long mostRows, BatchSink sink) {
    return lookUp(Feed.changes(before, after), mostRows, sink);
  }

  /** How many rows have come to the fact table or left it. */
  public long changedFacts() {
    long[] count = {0};
    Feed.changes(before, after)
        .read(plan.fact(), Selection.of(List.of()), rows -> count[0] += rows.size());
    return count[0];
  }

  /**
   * As {@link #lookUp}, but any number of facts may have changed, since they stream past the whole
   * dimensions: ΔW = F ⟕ (D′ − D) + ΔF ⟕ D′. That does not hold if the fact is a dimension too.
   */
  public boolean stream(long mostRows, BatchSink sink) {
    PlanNode.Scan facts = plan.facts();
    if (facts == null) {
      return lookUp(mostRows, sink);
    }
    Feed changes = Feed.changes(before, after);
    Feed ofDimensions =
        (relation, selection, rows) -> {
          if (relation != plan.fact()) {
            changes.read(relation, selection, rows);
          }
        };
    if (!lookUp(ofDimensions, mostRows, sink)) {
      return false;
    }
    widen(facts, -1, rows -> sink.accept(LinearOperators.negated(rows).copy()));
    widen(facts, 1, rows -> sink.accept(rows.copy()));
    return true;
  }

  private boolean lookUp(Feed changes, long mostRows, BatchSink sink) {
    Ration ration = new Ration(mostRows);
    Feed stored = Feed.allRows(before);
    Feed old =
        (relation, selection, rows) -> {
          if (relation == plan.fact()) {
            stored.read(
                relation,
                ofFacts(selection, requireNonNull(before.table(relation))),
                ration.of(rows));
          } else {
            stored.read(relation, selection, rows);
          }
        };
    try {
      new Demand(old, Runnable::run, state, checkIn)
          .change(
              plan.input(),
              (relation, selection, rows) -> changes.read(relation, selection, ration.of(rows)),
              rows -> sink.accept(rows.copy()),
              (problem, weight) -> {
                throw problem.toException();
              });
      return true;
    } catch (Ration.UsedUp tooMany) {
      return false;
    }
  }

  /** Joins the changed facts of one sign, with positive weights, to the new dimensions. */
  private void widen(PlanNode.Scan facts, int sign, BatchSink sink) {
    Feed feed =
        (relation, selection, joins) -> {
          if (relation != StarNode.NARROW) {
            Feed.allRows(after).read(relation, selection, joins);
            return;
          }
          // A table sends its removals in batches of their own.
          Feed.changes(before, after)
              .read(
                  facts.relation(),
                  facts.selection(),
                  rows -> {
                    if (Long.signum(rows.weight(0)) == sign) {
                      joins.accept(sign < 0 ? LinearOperators.negated(rows) : rows);
                    }
                  });
        };
    Query.run(plan.widen(), feed, sink, checkIn, state);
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
}
