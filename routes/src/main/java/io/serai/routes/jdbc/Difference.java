package io.serai.routes.jdbc;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.memory.LongMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * How the rows that stream in from the source differ from those that are stored. It keeps two words
 * for each stored row: the fingerprints of its key and of all of it or, in a bag, its fingerprint
 * and its number of copies. The second is 0 once the row has been matched.
 */
final class Difference {
  private final Fingerprints prints = new Fingerprints();
  private final LongMap unmatched;
  private final Consumer<BatchSink> stored;
  private final int[] key;
  private long size;
  private long matched;

  /**
   * Reads the stored rows, which must be the same when they are read again.
   *
   * @param key the positions of the key's columns; none for a bag
   * @param expected about how many there are, or 0
   */
  Difference(Consumer<BatchSink> stored, int[] key, long expected) {
    // A bag's rows may be few, with many copies each.
    this.unmatched = new LongMap(key.length == 0 ? 0 : expected);
    this.stored = stored;
    this.key = key;
    stored.accept(this::remember);
  }

  /** How many rows are stored. */
  long size() {
    return size;
  }

  boolean isAllMatched() {
    return matched == size;
  }

  /**
   * Matches rows of the source, and hands over a new batch of any that are not stored as they are.
   */
  void match(Batch rows, Consumer<Batch> unknown) {
    match(rows, row -> false, unknown);
  }

  /** As the other, with the rows that pass the test among those that are handed over. */
  void match(Batch rows, IntPredicate doubted, Consumer<Batch> unknown) {
    long[] whole = prints.of(rows);
    long[] ids = key.length == 0 ? whole : prints.of(rows.select(key));
    Batch news = Batch.of(rows.types());
    for (int row = 0; row < ids.length; row++) {
      long held = unmatched.get(ids[row]);
      if (held != 0) {
        unmatched.put(ids[row], key.length == 0 ? held - 1 : 0);
        matched++;
      }
      if (held == 0 || (key.length > 0 && held != (whole[row] | 1)) || doubted.test(row)) {
        news.append(rows, row, 1);
      }
    }
    if (!news.isEmpty()) {
      unknown.accept(news);
    }
  }

  /** Hands over new batches of the stored rows that nothing has matched, with negative weights. */
  void gone(Consumer<Batch> removed) {
    if (!isAllMatched()) {
      stored.accept(rows -> takeUnmatched(rows, removed));
    }
  }

  private void remember(Batch rows) {
    long[] whole = prints.of(rows);
    long[] ids = key.length == 0 ? whole : prints.of(rows.select(key));
    for (int row = 0; row < ids.length; row++) {
      if (key.length == 0) {
        unmatched.put(ids[row], unmatched.get(ids[row]) + rows.weight(row));
        size += rows.weight(row);
      } else if (unmatched.put(ids[row], whole[row] | 1) == 0) {
        size++;
      }
    }
  }

  private void takeUnmatched(Batch rows, Consumer<Batch> removed) {
    long[] ids = prints.of(key.length == 0 ? rows : rows.select(key));
    Batch gone = Batch.of(rows.types());
    for (int row = 0; row < ids.length; row++) {
      long held = unmatched.put(ids[row], 0);
      if (held != 0) {
        gone.append(rows, row, key.length == 0 ? -held : -1);
      }
    }
    if (!gone.isEmpty()) {
      removed.accept(gone);
    }
  }
}
