package io.serai.storage.table;

import io.serai.core.column.Column;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets the new runs of a sealed index be built beside the writer. Until they are, the index from
 * before, which no longer changes, is searched in their place.
 */
public final class IndexHandover {
  public static final IndexHandover NONE = new IndexHandover();

  private volatile @Nullable Pending pending;

  /** The index from before, and what is to replace it. */
  record Pending(RowIndex before, RunFinder runsBefore, List<KeyRun> newRuns, KeyRun.Sight sight) {
    /** See {@link RunFinder#findBy}. */
    long find(long hash, @Nullable Column values, int row, LongPredicate hasKey) {
      long id = before.recent().find(hash, hasKey);
      return id != KeyIndex.NONE ? id : runsBefore.findBy(hash, values, row, hasKey);
    }

    long touch(long hash, @Nullable Column values, int row) {
      return before.recent().touch(hash) + runsBefore.touchBy(hash, values, row);
    }
  }

  private IndexHandover() {}

  /** The index from before must hold every row of the sight. */
  IndexHandover(RowIndex before, List<KeyRun> runs, KeyRun.Sight sight) {
    List<KeyRun> newRuns = runs.stream().filter(run -> !before.runs().contains(run)).toList();
    pending = new Pending(before, new RunFinder(before, () -> sight), newRuns, sight);
  }

  /** Builds the runs, or waits for the thread that does, and lets go of the index from before. */
  public synchronized void complete() {
    Pending work = pending;
    if (work != null) {
      for (KeyRun run : work.newRuns) {
        run.span(work.before.spannedColumn(work.sight.shape()), work.sight);
        run.build(work.sight, work.before.memory());
      }
      pending = null;
    }
  }

  /** Null once it is complete. */
  @Nullable Pending pending() {
    return pending;
  }
}
