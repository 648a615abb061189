package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * What the source and the sink of the running job share with whoever times it. Flink copies its
 * functions by serialization, so they find this through a static field.
 *
 * @param contents where the sink keeps the view's rows; null if it discards them
 * @param startedAt the {@link System#nanoTime} of the first change
 * @param endedAt that at which the last sink had all its input
 * @param lastPiece the number of the latest piece that a source has begun to send
 * @param atBothEnds what a source runs before its first piece, and after its last
 */
record FlinkRun(
    FlinkInput input,
    @Nullable Contents contents,
    CompletableFuture<Long> startedAt,
    LongAccumulator endedAt,
    LongAccumulator lastPiece,
    Runnable atBothEnds) {
  private static volatile @Nullable FlinkRun current;

  static FlinkRun begin(FlinkInput input, @Nullable Contents contents) {
    return begin(input, contents, () -> {});
  }

  static FlinkRun begin(FlinkInput input, @Nullable Contents contents, Runnable atBothEnds) {
    LongAccumulator latest = new LongAccumulator(Math::max, Long.MIN_VALUE);
    FlinkRun run =
        new FlinkRun(
            input,
            contents,
            new CompletableFuture<>(),
            latest,
            new LongAccumulator(Math::max, 0),
            atBothEnds);
    current = run;
    return run;
  }

  static FlinkRun current() {
    return Objects.requireNonNull(current);
  }

  /** The share of the stream that has been sent, counting a piece whole once it has begun. */
  double sent() {
    return (lastPiece.get() + 1.0) / FlinkInput.PIECES;
  }

  double seconds() {
    return (endedAt.get() - startedAt.join()) / 1e9;
  }
}
