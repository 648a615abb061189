package io.serai.maintenance.scan;

import io.serai.core.memory.HeapShares;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.StateStore;

/** A set of hashes in fixed room, which may claim to hold others too: a Bloom filter. */
final class SeenKeys {
  private static final int WORDS =
      Integer.highestOneBit(HeapShares.part(256, 4 << 20) / Long.BYTES);

  private final LongList words;

  SeenKeys(StateStore state) {
    this.words = state.longList();
    words.reset(WORDS);
  }

  void add(long hash) {
    words.set(place(hash), words.get(place(hash)) | bits(hash));
  }

  boolean mayHold(long hash) {
    return (~words.get(place(hash)) & bits(hash)) == 0;
  }

  private static int place(long hash) {
    return (int) hash & WORDS - 1;
  }

  /** From between the bits that choose the word and those that choose the {@link Parts part}. */
  private static long bits(long hash) {
    return 1L << (hash >>> 32) | 1L << (hash >>> 38);
  }
}
