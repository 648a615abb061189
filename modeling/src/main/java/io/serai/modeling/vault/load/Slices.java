package io.serai.modeling.vault.load;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Hashes;
import io.serai.core.spool.BatchSpool;
import io.serai.core.type.Type;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts any number of weighted rows into slices that fit in memory, so that rows with one key lie in
 * one slice. What is larger than a slice waits on disk, in buckets by the hash of the key.
 */
final class Slices implements BatchSink, AutoCloseable {
  private static final int ROWS = 16_384;
  private static final int BYTES = 8 << 20;
  private static final int BUCKET_BITS = 8;

  private final List<Type> types;
  private final int[] key;
  private final Consumer<Batch> consumer;
  private final Map<Integer, LongArrayList> offsetsByBucket = new HashMap<>();
  private boolean keysAreDistinct;
  private Batch held;
  private @Nullable BatchSpool spool;

  /**
   * Makes slices for a consumer, to which they are only lent.
   *
   * @param keysAreDistinct whether no two added rows have one key, and any removals come first
   */
  Slices(List<Type> types, int[] key, boolean keysAreDistinct, Consumer<Batch> consumer) {
    this.types = types;
    this.key = key;
    this.keysAreDistinct = keysAreDistinct;
    this.consumer = consumer;
    this.held = Batch.of(types);
  }

  @Override
  public void accept(Batch rows) {
    keysAreDistinct &= rows.isEmpty() || rows.weight(0) > 0;
    if (keysAreDistinct) {
      consumer.accept(rows);
      return;
    }
    held.append(rows);
    if (isFull()) {
      spill();
    }
  }

  /** Sends all that is left. */
  void finish() {
    if (spool != null) {
      BatchSpool buckets = spill();
      for (LongArrayList offsets : offsetsByBucket.values()) {
        offsets.forEach((long offset) -> held.append(buckets.read(offset)));
        if (isFull()) {
          send();
        }
      }
    }
    if (!held.isEmpty()) {
      send();
    }
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
    }
  }

  private boolean isFull() {
    return held.size() >= ROWS || held.bytes() >= BYTES;
  }

  private void send() {
    consumer.accept(held);
    held.clear();
  }

  private BatchSpool spill() {
    BatchSpool buckets = spool == null ? new BatchSpool(types) : spool;
    spool = buckets;
    long[] order = new long[held.size()];
    Hashes.ofRows(held.columns(key), order.length, order);
    Arrays.setAll(order, row -> order[row] >>> (Long.SIZE - BUCKET_BITS) << Integer.SIZE | row);
    Arrays.sort(order);
    Batch part = Batch.of(types);
    for (int i = 0; i < order.length; i++) {
      int bucket = (int) (order[i] >>> Integer.SIZE);
      part.append(held, (int) order[i], held.weight((int) order[i]));
      if (i + 1 == order.length || order[i + 1] >>> Integer.SIZE != bucket) {
        offsetsByBucket.computeIfAbsent(bucket, unused -> new LongArrayList()).add(buckets.size());
        buckets.append(bucket, part);
        part.clear();
      }
    }
    held.clear();
    return buckets;
  }
}
