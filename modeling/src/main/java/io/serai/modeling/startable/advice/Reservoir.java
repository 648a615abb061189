package io.serai.modeling.startable.advice;

import io.serai.core.column.Batch;
import java.util.SplittableRandom;

/** Draws rows with equal chances from a stream of unknown length, by Li's algorithm L. */
final class Reservoir {
  private final int capacity;

  /** Seeded, so that the same rows give the same advice. */
  private final SplittableRandom random = new SplittableRandom(1);

  private double chance = 1;
  private long seen;
  private long next;

  /** Puts a row in a slot, in place of any that is there. */
  interface Keeper {
    void keep(int row, int slot);
  }

  Reservoir(int capacity) {
    this.capacity = capacity;
  }

  /** The number of slots that are filled. */
  int size() {
    return (int) Math.min(seen, capacity);
  }

  void offer(Batch rows, Keeper keeper) {
    for (int row = 0; row < rows.size(); row++) {
      for (seen += rows.weight(row); next < seen; next += 1 + skip()) {
        keeper.keep(row, next < capacity ? (int) next : random.nextInt(capacity));
      }
    }
  }

  private long skip() {
    if (next + 1 < capacity) {
      return 0;
    }
    chance *= Math.exp(logOfRandom() / capacity);
    return (long) (logOfRandom() / Math.log1p(-chance));
  }

  private double logOfRandom() {
    return Math.log1p(-random.nextDouble());
  }
}
