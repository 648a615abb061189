package io.serai.storage.sieve;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.table.WordSet;

/** Whether a word is in a set. The column's order must be that of its words. */
record KeyTest(WordSet words) implements ValueTest {
  @Override
  public Verdict ofAny() {
    return Verdict.SOME;
  }

  @Override
  public Verdict between(long least, Heap leastHeap, long greatest, Heap greatestHeap) {
    return words.mayHoldBetween(least, greatest) ? Verdict.SOME : Verdict.NONE;
  }

  @Override
  public void mark(Column values, long[] marks) {
    words.mark(values.words(), values.size(), marks);
  }
}
