package io.serai.storage;

import org.jspecify.annotations.Nullable;

/**
 * A snapshot. Its pin is a plain reference: that keeps the chunks, their mapped files and the list
 * of later removals alive, so readers and the writer share no counter and no lock.
 */
final class PinnedState implements Snapshot {
  private final long timestamp;
  private volatile @Nullable State state;

  PinnedState(State state) {
    this.timestamp = state.timestamp();
    this.state = state;
  }

  @Override
  public long timestamp() {
    return timestamp;
  }

  @Override
  public @Nullable TableVersion table(long id) {
    return pinned().tables().get(id);
  }

  @Override
  public @Nullable String fact(String name) {
    return pinned().facts().get(name);
  }

  @Override
  public Snapshot retain() {
    return new PinnedState(pinned());
  }

  @Override
  public void close() {
    state = null;
  }

  private State pinned() {
    State pinned = state;
    if (pinned == null) {
      throw new IllegalStateException("the snapshot is closed");
    }
    return pinned;
  }
}
