package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.RowOrder;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntSupplier;

/**
 * Sorted runs of rows, one after the other, and their merge. Each is written and read in the order
 * in which it lies, so on disk it needs only a page or two of the cache.
 */
final class SortedRuns {
  static final int WEIGHT = 0;

  private final Records rows;
  private final RowOrder order;
  private final IntArrayList ends = new IntArrayList();
  private final int[] ids = new int[Batch.TARGET_ROWS];

  SortedRuns(PlanNode.Sort plan, StateStore state) {
    this.rows = state.records(plan.types(), WEIGHT + 1);
    this.order = new RowOrder(plan.keys(), plan.types(), rows);
  }

  Records records() {
    return rows;
  }

  /** Adds the next rows of the open run. */
  void add(Batch sorted) {
    rows.addAll(sorted.columns(), sorted.size(), ids);
    for (int row = 0; row < sorted.size(); row++) {
      rows.setSlot(ids[row], WEIGHT, sorted.weight(row));
    }
  }

  void endRun() {
    ends.add(rows.idLimit());
  }

  /** Gives the id of each row in order, and then {@link Records#NONE}. */
  IntSupplier merged() {
    return new Tournament();
  }

  /** A tree of losers, which takes one comparison at each level for each row. */
  private final class Tournament implements IntSupplier {
    private final int runs = ends.size();

    /** Each run's next row. */
    private final int[] heads = new int[runs];

    private final int[] losers = new int[runs];
    private int winner;

    Tournament() {
      for (int run = 0; run < runs; run++) {
        moveTo(run, run == 0 ? NONE + 1 : ends.getInt(run - 1));
      }
      winner = play(1);
    }

    @Override
    public int getAsInt() {
      int id = heads[winner];
      if (id != NONE) {
        moveTo(winner, id + 1);
        for (int match = (runs + winner) / 2; match > 0; match /= 2) {
          winner = decide(match, losers[match], winner);
        }
      }
      return id;
    }

    private void moveTo(int run, int id) {
      heads[run] = id < ends.getInt(run) ? id : NONE;
    }

    private int play(int match) {
      return match >= runs ? match - runs : decide(match, play(2 * match), play(2 * match + 1));
    }

    private int decide(int match, int a, int b) {
      boolean isA = heads[b] == NONE || (heads[a] != NONE && order.compare(heads[a], heads[b]) < 0);
      losers[match] = isA ? b : a;
      return isA ? a : b;
    }
  }
}
