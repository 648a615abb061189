package io.serai.maintenance;

import io.serai.core.error.SqlState;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.storage.Snapshot;
import java.util.HashMap;
import java.util.Map;

/** All tables and views at one timestamp. It pins them until it is closed. */
public final class Reading implements AutoCloseable {
  private final Snapshot snapshot;
  private final Map<Long, ViewStatus> views;

  /** Takes the snapshot over. The frontiers of current views are filled in here. */
  Reading(Snapshot snapshot, Map<Long, ViewStatus> views) {
    this.snapshot = snapshot;
    this.views = views;
  }

  /** Microseconds since 1970, give or take: no two commits have the same. */
  public long timestamp() {
    return snapshot.timestamp();
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** Where a view stands. One that does not exist at this timestamp has failed. */
  public ViewStatus view(long id) {
    ViewStatus status = views.get(id);
    if (status == null) {
      return new ViewStatus(
          State.FAILED, 0, SqlState.UNDEFINED_TABLE.error("the view was dropped").problem());
    }
    return status.state() == State.CURRENT && !status.behind()
        ? new ViewStatus(State.CURRENT, timestamp(), status.problem())
        : status;
  }

  /** Every row of every table and view, for a {@link Query}. */
  public Feed feed() {
    return Feed.allRows(snapshot);
  }

  /** Takes over this reading and a later one, in which a view has reached this one's timestamp. */
  Reading withView(long id, Reading later) {
    Map<Long, ViewStatus> settled = new HashMap<>(views);
    settled.put(id, new ViewStatus(State.CURRENT, 0, later.view(id).problem()));
    return new Reading(new Overlay(snapshot, id, later.snapshot), settled);
  }

  /** Another pin on the same timestamp, to be closed separately. */
  public Reading retain() {
    return new Reading(snapshot.retain(), views);
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
