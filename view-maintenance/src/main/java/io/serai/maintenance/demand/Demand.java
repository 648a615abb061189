package io.serai.maintenance.demand;

import com.google.common.collect.Lists;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Seek;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Works out a plan's rows, or their change, and keeps nothing from one call to the next. A change
 * fetches only the old rows that it meets, with a number of reads that follows the plan.
 *
 * <p>Sinks and changes are used on the caller's thread alone.
 */
public final class Demand {
  private final Feed before;
  private final Executor parallel;
  private final StateStore state;
  private final Runnable checkCancelled;

  /**
   * @param before sends old rows, with positive weights; several threads may read it at once
   * @param checkCancelled run about once a batch, on any thread; it stops a call by throwing
   */
  public Demand(Feed before, Executor parallel, StateStore state, Runnable checkCancelled) {
    this.before = before;
    this.parallel = parallel;
    this.state = state;
    this.checkCancelled = checkCancelled;
  }

  /** Streams every row of a plan, and then sends every error that its rows raise. */
  public void all(PlanNode plan, BatchSink sink, RowErrors errors) {
    List<Part> parts = Part.allOf(plan);
    try (Round round = round(true, false)) {
      round.old(rootOf(parts), Wanted.ALL).sendTo(sink);
      Lists.reverse(parts).forEach(round::countErrors);
      round.sendErrors(errors);
    }
  }

  /** Sends the net change of a kept table's input, and then that of its errors. */
  public void change(KeptTable table, Feed changes, BatchSink sink, RowErrors errors) {
    List<Part> parts = Part.allOf(table.input());
    StoredResult.use(table, rootOf(parts));
    change(parts, changes, sink, errors);
  }

  /** The same for any plan. The removals come first, in batches of their own. */
  public void change(PlanNode plan, Feed changes, BatchSink sink, RowErrors errors) {
    change(Part.allOf(plan), changes, sink, errors);
  }

  private void change(List<Part> parts, Feed changes, BatchSink sink, RowErrors errors) {
    try (Round round = round(false, false)) {
      Map<Part, Rows> given = new HashMap<>();
      for (Part part : parts) {
        if (part.node() instanceof PlanNode.Scan scan) {
          Supply sent = to -> changes.read(scan.relation(), scan.selection(), to);
          given.put(part, round.space().net(scan.types(), Selections.withinBounds(scan).of(sent)));
        }
      }
      Rows change = round.change(rootOf(parts), given);
      change.removed().negated().plus(change.added()).sendTo(sink);
      round.sendErrors(errors);
    }
  }

  /** The most that a change of one relation reads, in order. */
  public static List<Lookup> lookups(PlanNode plan, long changedRelation) {
    Map<List<?>, Lookup> lookups = new LinkedHashMap<>();
    Feed listing =
        (relation, selection, sink) -> {
          Seek seek = selection.seek();
          lookups.putIfAbsent(
              List.of(
                  relation,
                  selection.columnIds(),
                  selection.bounds(),
                  seek == null ? List.of() : seek.index()),
              new Lookup(relation, selection));
        };
    List<Part> parts = Part.allOf(plan);
    Demand demand = new Demand(listing, task -> {}, StateStore.onHeap(Long.MAX_VALUE), () -> {});
    try (Round round = demand.round(false, true)) {
      Map<Part, Rows> given = new HashMap<>();
      for (Part part : parts) {
        if (part.node() instanceof PlanNode.Scan scan && scan.relation() == changedRelation) {
          given.put(part, new Rows(List.of(), true));
        }
      }
      round.change(rootOf(parts), given);
    }
    return List.copyOf(lookups.values());
  }

  private Round round(boolean isFill, boolean imagines) {
    Tasks tasks = new Tasks(parallel, checkCancelled);
    return new Round(before, tasks, new Workspace(state, tasks::checkIn, imagines), isFill);
  }

  private static Part rootOf(List<Part> parts) {
    return parts.get(parts.size() - 1);
  }
}
