package io.serai.maintenance.demand;

import com.google.common.math.LongMath;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import java.util.Arrays;
import java.util.List;

/**
 * Rows that are held. Any number of threads may read them.
 *
 * @param isImagined whether they stand for any rows at all, as they do for EXPLAIN
 */
record Rows(List<Batch> batches, boolean isImagined) implements Supply {
  static final Rows EMPTY = new Rows(List.of(), false);

  boolean isEmpty() {
    return batches.isEmpty() && !isImagined;
  }

  long size() {
    return batches.stream().mapToLong(Batch::size).sum();
  }

  /** How many copies they take away. */
  long removals() {
    return batches.stream()
        .flatMapToLong(batch -> Arrays.stream(batch.weights(), 0, batch.size()))
        .reduce(0, (sum, weight) -> LongMath.saturatedSubtract(sum, Math.min(0, weight)));
  }

  @Override
  public void sendTo(BatchSink sink) {
    for (int i = 0; i < batches.size() && !sink.isSatisfied(); i++) {
      sink.accept(batches.get(i));
    }
  }
}
