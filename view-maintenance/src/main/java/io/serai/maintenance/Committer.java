package io.serai.maintenance;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.maintenance.kept.Keeper;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Entry;
import io.serai.maintenance.timeline.Historian;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.timeline.Timestamps;
import io.serai.maintenance.timeline.UnkeptChanges;
import io.serai.maintenance.view.Successor;
import io.serai.maintenance.view.Views;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Commit;
import io.serai.storage.Snapshot;
import io.serai.storage.StagedEdits;
import io.serai.storage.StagedTable;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The commit thread. It takes all that waits on the timeline as one group: writes the tables, gives
 * the views their net change, forces the log, and only then lets anyone see the result.
 */
final class Committer implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

  private final Store store;
  private final Timeline timeline;
  private final Views views;
  private final Readings readings;
  private final Keeper keeper;
  private final Settlements settlements;
  private volatile Historian historian = Historian.NONE;

  Committer(
      Store store,
      Timeline timeline,
      Views views,
      Readings readings,
      Keeper keeper,
      Settlements settlements) {
    this.keeper = keeper;
    this.settlements = settlements;
    this.store = store;
    this.timeline = timeline;
    this.views = views;
    this.readings = readings;
  }

  void recordWith(Historian only) {
    historian = only;
  }

  boolean recordsHistory() {
    return !historian.equals(Historian.NONE);
  }

  @Override
  public void run() {
    Problem end = Timeline.CLOSED;
    List<Entry> group = List.of();
    try {
      for (group = timeline.takeGroup(); !group.isEmpty(); group = timeline.takeGroup()) {
        commitInParts(group);
      }
    } catch (RuntimeException | Error failure) {
      LOG.error("A commit failed, so the warehouse stops", failure);
      Problem cause = SeraiException.from(failure).problem();
      end =
          cause
              .state()
              .error("the warehouse has stopped: " + cause.message())
              .hint("Remove the cause and start it again. Nothing that was confirmed is lost.")
              .problem();
    } finally {
      readings.end(end);
      timeline.abort(end, group);
      views.close();
      keeper.close();
      settlements.close();
    }
  }

  /** A transaction that stands alone parts those before it from those after. */
  private void commitInParts(List<Entry> group) {
    int start = 0;
    for (int end = 1; end <= group.size(); end++) {
      if (end == group.size() || group.get(end).standsAlone() || group.get(end - 1).standsAlone()) {
        List<Entry> part = group.subList(start, end);
        commit(part);
        part.forEach(Entry::complete);
        start = end;
      }
    }
  }

  private void commit(List<Entry> group) {
    try (Snapshot previous = store.snapshot()) {
      Commit commit = store.begin();
      views.begin(previous, commit);
      keeper.begin(previous, commit);
      long now = Timestamps.now();
      long timestamp = previous.timestamp();
      for (Entry entry : group) {
        timestamp = new Writes(commit, Math.max(timestamp + 1, now)).run(entry);
      }
      long start = System.nanoTime();
      views.step(timestamp);
      timeline.countMaintenance(System.nanoTime() - start);
      Reading latest = new Reading(commit.finish(timestamp), views.statuses());
      readings.publish(latest);
      settlements.published(latest);
      keeper.startWork(latest.snapshot(), views.statuses());
      views.startFills(latest.snapshot());
    }
  }

  private final class Writes implements Changeset {
    private final Commit commit;
    private long timestamp;
    private Historian.@Nullable Watch watch;

    Writes(Commit commit, long timestamp) {
      this.commit = commit;
      this.timestamp = timestamp;
    }

    /** Returns the timestamp of the entry's last transaction. */
    long run(Entry entry) {
      watch = historian.watch(this);
      entry.run(this);
      if (watch != null) {
        watch.entryEnded();
      }
      return timestamp;
    }

    @Override
    public long timestamp() {
      return timestamp;
    }

    @Override
    public void endTransaction() {
      if (watch != null) {
        watch.transactionEnded();
      }
      timestamp++;
    }

    @Override
    public void createTable(long id, Layout layout) {
      commit.createTable(id, layout);
    }

    @Override
    public void createTable(long id, StagedTable rows) {
      commit.createTable(id, rows);
    }

    @Override
    public void dropTable(long id) {
      commit.dropTable(id);
    }

    @Override
    public void apply(Edit edit) {
      commit.apply(edit);
    }

    @Override
    public void apply(StagedEdits edits) {
      commit.apply(edits);
    }

    @Override
    public void putFact(String name, String value) {
      commit.putFact(name, value);
    }

    @Override
    public void removeFact(String name) {
      commit.removeFact(name);
    }

    @Override
    public UnkeptChanges unkept() {
      return keeper.at(timestamp);
    }

    @Override
    public void keep(long view, List<KeptTable> tables) {
      keeper.keep(view, tables);
    }

    @Override
    public void addView(long id, PlanNode plan) {
      views.add(id, plan);
    }

    @Override
    public void replaceView(long id, PlanNode plan, @Nullable Successor successor) {
      views.replace(id, plan, successor);
    }

    @Override
    public void suspendView(long id, Problem cause) {
      keeper.keep(id, List.of());
      views.suspend(id, cause);
    }

    @Override
    public boolean isPaused(long view) {
      return views.isPaused(view);
    }

    @Override
    public void dropView(long id) {
      keeper.keep(id, List.of());
      views.drop(id);
    }

    @Override
    public @Nullable TableVersion table(long id) {
      return commit.table(id);
    }

    @Override
    public @Nullable String fact(String name) {
      return commit.fact(name);
    }
  }
}
