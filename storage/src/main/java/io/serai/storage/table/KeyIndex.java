package io.serai.storage.table;

import io.serai.core.memory.Longs;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;

/**
 * Row ids by the hash of their keys, with one writer and readers that take no lock.
 *
 * <p>A slot is two words, hash and id, found by linear probing. An entry never moves within an
 * array, so a reader finds every entry that is present for the whole of its search. The index is
 * split into shards so that growing it never holds up one commit for long.
 */
final class KeyIndex {
  /** No row has this id. It also marks a free slot. */
  static final long NONE = 0;

  private static final long VACATED = -1;
  private static final int CACHE_LINE_WORDS = 8;
  private static final int LARGE_WORDS = 1 << 12;
  private static final int MEGABYTE_WORDS = 1 << 17;
  private static final int SHARD_BITS = 6;
  private static final int SHARDS = 1 << SHARD_BITS;
  private static final Longs NO_SLOTS = Longs.onHeap(2);

  private final AtomicReferenceArray<Longs> shards = new AtomicReferenceArray<>(SHARDS);
  private final int[] entries = new int[SHARDS];
  private final int[] usedSlots = new int[SHARDS];
  private final IntFunction<Longs> memory;
  private long size;

  /** Tells whether an entry is to go. */
  interface Sweep {
    boolean removes(long hash, long id);
  }

  /** Takes what makes an array of zeros. */
  KeyIndex(IntFunction<Longs> memory) {
    this.memory = memory;
    for (int shard = 0; shard < SHARDS; shard++) {
      shards.setPlain(shard, NO_SLOTS);
    }
  }

  /** The id with this hash that passes the test, or {@link #NONE}. */
  long find(long hash, LongPredicate hasKey) {
    Longs slots = shards.get(shardOf(hash));
    for (int at = home(slots, hash); ; at = next(slots, at)) {
      long id = getAcquire(slots, at + 1);
      if (id == NONE || (id != VACATED && getAcquire(slots, at) == hash && hasKey.test(id))) {
        return id;
      }
    }
  }

  /** Reads the first two cache lines of the search for a hash, for a {@link Prefetcher}. */
  long touch(long hash) {
    Longs slots = shards.get(shardOf(hash));
    int at = home(slots, hash);
    return slots.get(at) + slots.get(Math.min(at + CACHE_LINE_WORDS, slots.length() - 1));
  }

  /** Only the writer may ask. */
  long size() {
    return size;
  }

  void add(long hash, long id) {
    int shard = shardOf(hash);
    Longs slots = shards.getPlain(shard);
    if (usedSlots[shard] >= slots.length() / 8 * 3) {
      // To double the index of millions of rows could take the heap that their table needs.
      int count = entries[shard];
      slots = rebuild(shard, count < MEGABYTE_WORDS / 2 ? 2 * count : count / 3 * 5);
    }
    int at = home(slots, hash);
    while (slots.get(at + 1) > NONE) {
      at = next(slots, at);
    }
    if (slots.get(at + 1) == NONE) {
      usedSlots[shard]++;
    }
    entries[shard]++;
    size++;
    setRelease(slots, at, hash);
    setRelease(slots, at + 1, id);
  }

  void replace(long hash, long id, long newId) {
    Longs slots = shards.getPlain(shardOf(hash));
    setRelease(slots, slotOf(slots, hash, id) + 1, newId);
  }

  void remove(long hash, long id) {
    int shard = shardOf(hash);
    Longs slots = shards.getPlain(shard);
    vacate(shard, slots, slotOf(slots, hash, id));
  }

  /** Offers every entry for removal. */
  void sweep(Sweep sweep) {
    for (int shard = 0; shard < SHARDS; shard++) {
      Longs slots = shards.getPlain(shard);
      for (int at = 0; at < slots.length(); at += 2) {
        long id = slots.get(at + 1);
        if (id > NONE && sweep.removes(slots.get(at), id)) {
          vacate(shard, slots, at);
        }
      }
      if (entries[shard] < slots.length() / 16) {
        rebuild(shard, 2 * entries[shard]);
      }
    }
  }

  private void vacate(int shard, Longs slots, int at) {
    entries[shard]--;
    size--;
    // No search passes through the last slot of a run, so that one can be freed outright.
    if (slots.get(next(slots, at) + 1) == NONE) {
      usedSlots[shard]--;
      setRelease(slots, at + 1, NONE);
    } else {
      setRelease(slots, at + 1, VACATED);
    }
  }

  /** Moves a shard's entries to a new array of at least about the given number of slots. */
  private Longs rebuild(int shard, int leastSlots) {
    Longs old = shards.getPlain(shard);
    Longs slots = memory.apply(wordsFor(leastSlots));
    for (int from = 0; from < old.length(); from += 2) {
      long id = old.get(from + 1);
      if (id > NONE) {
        long hash = old.get(from);
        int at = slotOf(slots, hash, NONE);
        slots.set(at, hash);
        slots.set(at + 1, id);
      }
    }
    usedSlots[shard] = entries[shard];
    shards.set(shard, slots);
    return slots;
  }

  /**
   * G1 gives a large array whole regions, so two slots are left out to make room for its header.
   */
  private static int wordsFor(int leastSlots) {
    int words =
        leastSlots < MEGABYTE_WORDS
            ? 4 * Integer.highestOneBit(leastSlots | 2)
            : (2 * leastSlots / MEGABYTE_WORDS + 1) * MEGABYTE_WORDS;
    return words < LARGE_WORDS ? words : words - 4;
  }

  private static long getAcquire(Longs slots, int at) {
    long word = slots.get(at);
    VarHandle.acquireFence();
    return word;
  }

  private static void setRelease(Longs slots, int at, long word) {
    VarHandle.releaseFence();
    slots.set(at, word);
  }

  private static int slotOf(Longs slots, long hash, long id) {
    int at = home(slots, hash);
    while (slots.get(at + 1) != id) {
      at = next(slots, at);
    }
    return at;
  }

  private static int shardOf(long hash) {
    return (int) (hash >>> -SHARD_BITS);
  }

  private static int home(Longs slots, long hash) {
    return (int) ((Integer.toUnsignedLong((int) hash) * slots.length()) >>> 32) & ~1;
  }

  private static int next(Longs slots, int at) {
    return at + 2 == slots.length() ? 0 : at + 2;
  }

  long bytes() {
    long words = 0;
    for (int shard = 0; shard < SHARDS; shard++) {
      Longs slots = shards.get(shard);
      words += slots == null || slots == NO_SLOTS ? 0 : slots.length();
    }
    return words * Long.BYTES;
  }
}
