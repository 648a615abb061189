package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Hashes what identifies a row. For a bag that is a sum with a term for each column, which is 0
 * where the column holds its fill. So neither a new column nor another order changes the hash of a
 * stored row.
 */
final class KeyHasher {
  /** Tells NULL from the value whose word is 0. */
  private static final long NULL_TERM = 0x6A09E667F3BCC909L;

  private final Shape shape;
  private final long[] factors;
  private final long start;

  /** Takes a stored row's key, and the hash of that. */
  interface Visitor {
    void visit(long id, long hash, Column[] key, int row);
  }

  KeyHasher(Shape shape) {
    this.shape = shape;
    this.factors = new long[shape.keyFields().length];
    long sum = 0;
    for (int i = 0; i < factors.length; i++) {
      Field field = shape.keyFields()[i];
      factors[i] = HashCommon.murmurHash3(field.slot() + 1L) | 1;
      Column fill = new Column(field.type(), 1);
      field.fill().appendTo(fill, 0);
      sum += factors[i] * term(fill, 0);
    }
    this.start = -sum;
  }

  /** Writes the hash of each of the first {@code count} keys. */
  void ofRows(Column[] key, int count, long[] hashes) {
    if (!shape.isBag()) {
      Hashes.ofRows(key, count, hashes);
      return;
    }
    Arrays.fill(hashes, 0, count, start);
    for (int i = 0; i < key.length; i++) {
      Column column = key[i];
      long factor = factors[i];
      if (column.usesHeap() || column.hasNulls()) {
        long term = 0;
        for (int row = 0; row < count; row++) {
          long word = column.word(row);
          // Only the word 0 may stand for both a value and NULL.
          if (row == 0 || word == 0 || word != column.word(row - 1)) {
            term = factor * term(column, row);
          }
          hashes[row] += term;
        }
      } else {
        long[] words = column.words();
        for (int row = 0; row < count; row++) {
          hashes[row] += factor * mix(words[row]);
        }
      }
    }
    for (int row = 0; row < count; row++) {
      hashes[row] = mix(hashes[row]);
    }
  }

  long ofRow(Column[] key, int row) {
    if (!shape.isBag()) {
      return Hashes.ofRow(key, row);
    }
    long sum = start;
    for (int i = 0; i < key.length; i++) {
      sum += factors[i] * term(key[i], row);
    }
    return mix(sum);
  }

  /**
   * Visits the rows of a chunk that are live at a stamp, having fetched their slots in an index.
   */
  void visit(Chunk chunk, int from, int to, long stamp, KeyIndex index, Visitor visitor) {
    Prefetcher prefetcher = new Prefetcher(index, shape);
    hashAll(
        chunk,
        from,
        to,
        stamp,
        (keys, hashes) -> {
          prefetcher.fetchSlots(hashes, 0, keys.size());
          for (int row = 0; row < keys.size(); row++) {
            visitor.visit(keys.weight(row), hashes[row], keys.columns(), row);
          }
        });
  }

  /** Sends the keys of the rows that are live at a stamp, with their ids as their weights. */
  void hashAll(Chunk chunk, int from, int to, long stamp, BiConsumer<Batch, long[]> sink) {
    long[] hashes = new long[Math.min(to - from, Batch.TARGET_ROWS)];
    RowSender keys =
        new RowSender(
            shape,
            shape.keyFields(),
            to - from,
            batch -> {
              ofRows(batch.columns(), batch.size(), hashes);
              sink.accept(batch, hashes);
            });
    keys.addIds(chunk, from, to, stamp);
    keys.flush();
  }

  private static long term(Column column, int row) {
    if (column.isNull(row)) {
      return NULL_TERM;
    }
    long word = column.word(row);
    return mix(column.isVariableWidth() ? Hashes.ofValue(word, column.heap()) : word);
  }

  private static long mix(long word) {
    return Hashes.combine(0, word);
  }
}
