package io.serai.maintenance.kept;

import io.serai.storage.Snapshot;

/** A reader's wish that a view's rows be right for one snapshot. It serves the commit thread. */
public final class Stop {
  final Snapshot snapshot;
  private State state = State.AHEAD;

  /** A stop is reached in the commit that writes those rows. */
  public enum State {
    AHEAD,
    REACHED,
    MISSED
  }

  /** The snapshot is lent for as long as the stop is ahead. */
  Stop(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public State state() {
    return state;
  }

  long timestamp() {
    return snapshot.timestamp();
  }

  Stop end(State outcome) {
    state = outcome;
    return this;
  }
}
