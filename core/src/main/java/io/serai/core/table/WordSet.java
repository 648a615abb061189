package io.serai.core.table;

import io.serai.core.column.Hashes;
import java.util.Arrays;

/**
 * An immutable set of words that may claim to hold others too. Words that lie close together get a
 * bit each; scattered ones share bits by their hash.
 */
public final class WordSet {
  /** Up to this many bits stay in the cache, however few of them are set. */
  private static final long CACHED_BITS = 1 << 23;

  private static final int BITS_PER_WORD = 32;

  private final long least;
  private final long greatest;
  private final boolean isExact;
  private final long[] bits;

  /** Holds the first {@code count} words. */
  public WordSet(long[] words, int count) {
    least = Arrays.stream(words, 0, count).min().orElse(0);
    greatest = Arrays.stream(words, 0, count).max().orElse(0);
    long wanted = Math.max(1, count) * (long) BITS_PER_WORD;
    isExact = Long.compareUnsigned(greatest - least, Math.max(CACHED_BITS, wanted)) < 0;
    // An exact set ends in a clear bit, which stands for all words outside it.
    long size = isExact ? greatest - least + 1 + Long.SIZE : 2 * Long.highestOneBit(wanted);
    bits = new long[Math.toIntExact(size / Long.SIZE)];
    for (int i = 0; i < count; i++) {
      long bit = isExact ? words[i] - least : hashedBit(words[i], bits);
      bits[(int) (bit >>> 6)] |= 1L << bit;
    }
  }

  private WordSet(long least, long greatest, long[] hashedBits) {
    this.least = least;
    this.greatest = greatest;
    this.isExact = false;
    this.bits = hashedBits;
  }

  /** Collects words that are too many to list, in fixed room. */
  public static final class Builder {
    /** With fewer bits for each word, it would claim to hold too many others. */
    private static final int LEAST_BITS_PER_WORD = 4;

    private final long[] bits;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private long setBits;

    public Builder(int maxBytes) {
      this.bits = new long[Integer.highestOneBit(maxBytes / Long.BYTES)];
    }

    /** Adds the first {@code count} words. */
    public void add(long[] words, int count) {
      for (int i = 0; i < count; i++) {
        long bit = hashedBit(words[i], bits);
        setBits += ~bits[(int) (bit >>> 6)] >>> bit & 1;
        bits[(int) (bit >>> 6)] |= 1L << bit;
        least = Math.min(least, words[i]);
        greatest = Math.max(greatest, words[i]);
      }
    }

    /** Whether the set would rule out too little to be worth asking. */
    public boolean isCrowded() {
      return setBits * LEAST_BITS_PER_WORD > (long) bits.length * Long.SIZE;
    }

    /** Nothing may be added after this. */
    public WordSet build() {
      return new WordSet(least, greatest, bits);
    }
  }

  /** Writes 1 for each word that it may hold, and 0 for the others. */
  public void mark(long[] words, int count, long[] marks) {
    long outside = greatest - least + 1;
    for (int i = 0; isExact && i < count; i++) {
      long place = words[i] - least;
      long beyond = (place | (outside - place)) >> 63;
      long bit = (place & ~beyond) | (outside & beyond);
      marks[i] = (bits[(int) (bit >>> 6)] >>> bit) & 1;
    }
    for (int i = 0; !isExact && i < count; i++) {
      long bit = hashedBit(words[i], bits);
      marks[i] =
          words[i] < least || words[i] > greatest ? 0 : (bits[(int) (bit >>> 6)] >>> bit) & 1;
    }
  }

  /** Whether it may hold a word from one to the other. */
  public boolean mayHoldBetween(long low, long high) {
    if (high < least || low > greatest) {
      return false;
    }
    if (!isExact) {
      return true;
    }
    int last = (int) ((Math.min(high, greatest) - least) >>> 6);
    for (int i = (int) ((Math.max(low, least) - least) >>> 6); i <= last; i++) {
      if (bits[i] != 0) {
        return true;
      }
    }
    return false;
  }

  private static long hashedBit(long word, long[] bits) {
    return Hashes.keepingRuns(word) & ((long) bits.length * Long.SIZE - 1);
  }
}
