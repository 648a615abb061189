package io.serai.maintenance;

import io.serai.storage.Snapshot;
import io.serai.storage.TableVersion;
import org.jspecify.annotations.Nullable;

/** One snapshot, with one table from another. It takes both over. */
record Overlay(Snapshot base, long id, Snapshot other) implements Snapshot {
  @Override
  public @Nullable TableVersion table(long wanted) {
    return (wanted == id ? other : base).table(wanted);
  }

  @Override
  public @Nullable String fact(String name) {
    return base.fact(name);
  }

  @Override
  public long timestamp() {
    return base.timestamp();
  }

  @Override
  public Snapshot retain() {
    return new Overlay(base.retain(), id, other.retain());
  }

  @Override
  public void close() {
    base.close();
    other.close();
  }
}
