package io.serai.core.memory;

/**
 * Longs by hash or id, in a {@link LongVector}. One that has not been put has the value 0. It
 * serves one thread at a time.
 */
public final class LongMap {
  private static final long FREE = 0;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;
  private static final int FEWEST_SLOTS = 8;

  /** Open addressing: a hash, and then its value. */
  private LongVector slots;

  private long used;

  /** The value of the one hash that looks like a free slot. */
  private long ofFree;

  /** Takes about how many hashes there will be, or 0. */
  public LongMap(long expected) {
    slots = LongVector.zeros(4 * Long.highestOneBit(Math.max(FEWEST_SLOTS, expected / 3 * 4)));
  }

  public long get(long hash) {
    return hash == FREE ? ofFree : slots.get(slotOf(hash) + 1);
  }

  /** Returns the value that it had. */
  public long put(long hash, long value) {
    if (hash == FREE) {
      long old = ofFree;
      ofFree = value;
      return old;
    }
    long at = slotOf(hash);
    long old = slots.get(at + 1);
    boolean isNew = slots.get(at) == FREE;
    slots.set(at, hash);
    slots.set(at + 1, value);
    if (isNew && ++used > slots.size() / 8 * 3) {
      grow();
    }
    return old;
  }

  private long slotOf(long hash) {
    long mask = slots.size() - 1;
    // From the upper bits, so that growing reads and writes in sequence.
    long at = (hash * SPREAD) >>> Long.numberOfLeadingZeros(mask) & ~1L;
    while (slots.get(at) != hash && slots.get(at) != FREE) {
      at = (at + 2) & mask;
    }
    return at;
  }

  private void grow() {
    LongVector old = slots;
    slots = LongVector.zeros(2 * old.size());
    for (long from = 0; from < old.size(); from += 2) {
      if (old.get(from) != FREE) {
        long at = slotOf(old.get(from));
        slots.set(at, old.get(from));
        slots.set(at + 1, old.get(from + 1));
      }
    }
  }
}
