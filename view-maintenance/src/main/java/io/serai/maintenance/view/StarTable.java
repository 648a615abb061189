package io.serai.maintenance.view;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Meter;
import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.star.SortedRuns;
import io.serai.maintenance.star.WideChange;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.StarNode;
import io.serai.storage.Commit;
import io.serai.storage.Contents;
import io.serai.storage.Snapshot;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stored rows of a Startable, which outlast a restart. A fact says how far they are in order,
 * and is there only while they agree with the tables. It serves the commit thread.
 */
final class StarTable {
  private static final Logger LOG = LoggerFactory.getLogger(StarTable.class);

  /** The commit thread follows no more changed rows and affected facts in a step. */
  static final long STEP_ROWS = 20_000;

  /** Nor does it index more stored rows, to find those that a step removes. */
  private static final long INDEXED_ROWS = 200_000;

  final long id;
  private final Meter changes;
  StarNode plan;
  SortedRuns runs;

  /** What its rows agree with, from a step that was too large until its fill takes over. */
  @Nullable Snapshot reached;

  /** What is putting its tail in order. */
  @Nullable Task ordering;

  StarTable(long id, StarNode plan, Meter changes) {
    this.changes = changes;
    this.id = id;
    this.plan = plan;
    this.runs = SortedRuns.none(plan.order());
  }

  /** Empties a Startable's table, so that no file keeps what its tables may lose. */
  static void discard(long id, Commit commit) {
    setInexact(id, commit);
    if (requireNonNull(commit.table(id)).rowCount() > 0) {
      commit.apply(new Edit.Truncate(id));
    }
  }

  static void setInexact(long id, Commit commit) {
    commit.removeFact(SortedRuns.factOf(id));
  }

  /** Makes the table unless it is there, and tells whether its rows are exact. */
  boolean open(Commit commit) {
    Layout layout = Layout.bag(plan.types());
    TableVersion stored = commit.table(id);
    if (stored == null || !stored.layout().equals(layout)) {
      if (stored != null) {
        commit.dropTable(id);
      }
      commit.createTable(id, layout);
      setInexact(id, commit);
    }
    SortedRuns known = SortedRuns.of(id, commit);
    if (known != null) {
      runs = known;
      follow(plan);
    }
    return known != null;
  }

  /** Goes on with a plan for the same rows, perhaps in another order. */
  void follow(StarNode next) {
    plan = next;
    if (!runs.order().equals(next.order())) {
      stopOrdering();
      runs = SortedRuns.none(next.order());
    }
  }

  void setExact(Commit commit) {
    commit.putFact(SortedRuns.factOf(id), runs.text());
  }

  /** Takes rows whose weights all have one sign. */
  void write(Batch rows, Commit commit) {
    boolean areNew = plan.isDistinct() && rows.weight(0) > 0;
    commit.apply(areNew ? Edit.append(id, rows) : new Edit.Rows(id, rows));
    changes.mark(rows.size());
  }

  TableVersion stored(Contents contents) {
    return requireNonNull(contents.table(id));
  }

  /**
   * Works out how the rows change between two moments, and writes nothing. Null if that, or writing
   * it, is no work for the commit thread.
   */
  @Nullable List<Batch> smallChange(Contents from, Contents to, StateStore state, Limit limit) {
    long start = System.nanoTime();
    Runnable checkIn = () -> limit.check(System.nanoTime() - start, 0);
    List<Batch> change = new ArrayList<>();
    try {
      boolean isSmall =
          new WideChange(plan, from, to, state, checkIn).lookUp(STEP_ROWS, change::add)
              && (change.stream().allMatch(rows -> rows.weight(0) > 0)
                  || stored(to).unindexedRows() <= INDEXED_ROWS);
      return isSmall ? change : null;
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      LOG.debug("Startable {} leaves a change to its fill", id, failure);
      return null;
    }
  }

  boolean needsOrdering(Contents latest) {
    return ordering == null && runs.isDue(stored(latest));
  }

  /** Lets go of all that it has under way. */
  void stop() {
    stopOrdering();
    if (reached != null) {
      reached.close();
      reached = null;
    }
  }

  private void stopOrdering() {
    if (ordering != null) {
      ordering.cancel();
      ordering = null;
    }
  }
}
