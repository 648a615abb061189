package io.serai.maintenance.window;

import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.WindowCall;
import java.util.List;
import java.util.function.Consumer;

/** Collects the runs of one partition whose results may have changed. */
final class StaleRows implements Marks {
  private final Calls calls;
  private final Cursor cursor;
  private final Results results;
  private final long[] columnsRead;
  private final Consumer<Gap> asking = this::ask;

  /** Runs cover the same positions however their starts and ends are paired. */
  private final LongList starts;

  private final LongList ends;
  private int call;

  /** Takes the positions {@code from} (inclusive) to {@code to} (exclusive). */
  @FunctionalInterface
  interface Visitor {
    void visit(long from, long to);
  }

  StaleRows(List<WindowCall> plan, Calls calls, Cursor cursor, Results results, StateStore state) {
    this.starts = state.longList();
    this.ends = state.longList();
    this.calls = calls;
    this.cursor = cursor;
    this.results = results;
    this.columnsRead = plan.stream().map(WindowCall::columns).mapToLong(Edits::bitsOf).toArray();
  }

  /** Visits, in order and once, the rows that have come and those that may see an edit. */
  void forEach(Edits edits, Visitor visitor) {
    clear();
    edits.markEdited(this);
    for (call = 0; call < calls.size(); call++) {
      edits.forEachGap(columnsRead[call], cursor.size(), asking);
    }
    starts.sort();
    ends.sort();
    long done = 0;
    for (int i = 0; i < starts.size(); i++) {
      visitor.visit(Math.max(done, starts.get(i)), ends.get(i));
      done = ends.get(i);
    }
  }

  void clear() {
    starts.clear();
    ends.clear();
  }

  @Override
  public void mark(long from, long to) {
    if (from >= to) {
      return;
    }
    if (ends.size() > 0 && ends.get(ends.size() - 1) == from) {
      ends.set(ends.size() - 1, to);
    } else {
      starts.add(from);
      ends.add(to);
    }
  }

  @Override
  public boolean isUnchanged(long position) {
    cursor.moveTo(position);
    return results.isUnchanged(call);
  }

  private void ask(Gap gap) {
    calls.get(call).markChanged(gap, this);
  }
}
