package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.storage.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out the kept tables of a view that keeps nothing else, and then their change from one
 * snapshot to the next. It serves one thread at a time.
 */
final class Rounds implements AutoCloseable {
  private final Surroundings around;
  private final Map<Long, Upkeep> upkeeps = new HashMap<>();

  /** The errors that the inputs' rows raise, with their weights. */
  private Map<Problem, Long> errors = Map.of();

  private Inputs inputs;

  Rounds(Inputs inputs, Surroundings around) {
    this.inputs = inputs;
    this.around = around;
  }

  /** Takes other plans for the same tables, unless errors must be counted off as they were on. */
  void replan(Inputs alike) {
    inputs = errors.isEmpty() ? alike : inputs;
  }

  /** Writes the tables anew. */
  void fill(Errand errand, Inquiry inquiry, Snapshot now) {
    Demand demand = demand(errand, inquiry, now);
    Map<Problem, Long> raised = new LinkedHashMap<>();
    for (KeptTable table : inputs.own()) {
      Upkeep upkeep = Upkeep.afterInput(table, null, around.state());
      upkeeps.put(table.id(), upkeep);
      errand.replaceRows(
          table,
          writer -> {
            upkeep.sendTo(writer);
            demand.all(table.input(), upkeep::addWhole, counting(raised));
            upkeep.flush();
          });
    }
    errors = raised;
  }

  /**
   * The change of each table, which the caller must write before the next round.
   *
   * @param held where it lies
   */
  Map<Long, List<Batch>> advance(
      Errand errand, Inquiry inquiry, Snapshot from, Snapshot to, StateStore held) {
    Map<Long, List<Batch>> own = new LinkedHashMap<>();
    Feed changes = changes(from, to, own);
    Demand demand = demand(errand, inquiry, from);
    Map<Problem, Long> raised = new LinkedHashMap<>(errors);
    try {
      for (KeptTable table : inputs.own()) {
        List<Batch> change = held.batchList();
        own.put(table.id(), change);
        demand.change(
            table, changes, rows -> upkeepOf(table, change).addWhole(rows), counting(raised));
        if (upkeeps.containsKey(table.id())) {
          upkeepOf(table, change).flush();
        }
      }
    } catch (RuntimeException | Error failure) {
      // Totals that have run ahead of their tables are taken from those again.
      close();
      throw failure;
    }
    errors = raised;
    return own;
  }

  /** An error that one of the rows raises, if any does. */
  @Nullable Problem rowError() {
    return Iterables.getFirst(errors.keySet(), null);
  }

  /** Frees the totals, which the next round would read from their tables. */
  @Override
  public void close() {
    upkeeps.values().forEach(Upkeep::close);
    upkeeps.clear();
  }

  private Demand demand(Errand errand, Inquiry inquiry, Snapshot at) {
    Feed rows = inputs.withOwnFrom(around.store(), inquiry.feedAt(at));
    return new Demand(rows, around.threads(), around.state(), errand::checkCancelled);
  }

  private Feed changes(Snapshot from, Snapshot to, Map<Long, List<Batch>> own) {
    Feed stored = Feed.changes(from, to);
    return (relation, selection, sink) -> {
      List<Integer> columns = selection.columnIds();
      if (inputs.unkept().contains(relation)) {
        around
            .journal()
            .between(relation, from.timestamp(), to.timestamp(), columns)
            .forEach(change -> sink.accept(change.select(columns)));
      } else if (inputs.stored().contains(relation)) {
        stored.read(relation, selection, sink);
      } else {
        requireNonNull(own.get(relation))
            .forEach(rows -> sink.accept(Upkeep.select(rows, columns)));
      }
    };
  }

  private Upkeep upkeepOf(KeptTable table, List<Batch> change) {
    Upkeep upkeep = upkeeps.computeIfAbsent(table.id(), id -> resumed(table));
    upkeep.sendTo((id, rows) -> change.add(rows));
    return upkeep;
  }

  private Upkeep resumed(KeptTable table) {
    try (Snapshot latest = around.store().snapshot()) {
      return Upkeep.afterInput(table, latest, around.state());
    }
  }

  private static RowErrors counting(Map<Problem, Long> errors) {
    return (problem, weight) -> {
      synchronized (errors) {
        errors.merge(problem, weight, (a, b) -> a + b == 0 ? null : a + b);
      }
    };
  }
}
