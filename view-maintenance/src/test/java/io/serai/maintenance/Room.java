package io.serai.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.maintenance.state.StateStore;

/** Where a test's state lies. */
public enum Room {
  HEAP,
  DISK;

  public StateStore store() {
    return StateStore.spilling(this == HEAP ? Long.MAX_VALUE : 0);
  }

  public void assertUsedBy(StateStore store) {
    assertThat(store.spilledBytes() > 0).as("has spilled").isEqualTo(this == DISK);
  }
}
