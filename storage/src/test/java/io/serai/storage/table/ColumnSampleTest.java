package io.serai.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** Samples from a fiftieth of a table's chunks. */
class ColumnSampleTest {
  private static final int CHUNKS = 2000;
  private static final int STEP = 50;
  private static final int CHUNK_ROWS = 32_000;
  private static final long ROWS = (long) CHUNKS * CHUNK_ROWS;

  @Test
  void valuesThatLieTogetherAreOthersInTheOtherChunks() {
    assertThat(distinct(row -> row / 4)).isBetween(ROWS / 6.0, ROWS / 3.0);
    assertThat(distinct(row -> row / CHUNK_ROWS)).isBetween(1900.0, 2100.0);
  }

  @Test
  void scatteredValuesAreTheSameInTheOtherChunks() {
    assertThat(distinct(row -> row % 7)).isEqualTo(7);
    assertThat(distinct(row -> row * 7919 % 100_003)).isBetween(70_000.0, 140_000.0);
  }

  private static double distinct(LongUnaryOperator valueOfRow) {
    SplittableRandom random = new SplittableRandom(1);
    ColumnSample sample = new ColumnSample(Type.BIGINT);
    for (long first = 0; first < CHUNKS; first += STEP) {
      long chunk = first + random.nextInt(STEP);
      Column values = new Column(Type.BIGINT);
      random
          .longs(chunk * CHUNK_ROWS, (chunk + 1) * CHUNK_ROWS)
          .distinct()
          .limit(200)
          .forEach(row -> values.append(valueOfRow.applyAsLong(row) * 1000));
      long[] weights = new long[values.size()];
      Arrays.fill(weights, 1);
      sample.add(values, weights);
      sample.endChunk();
    }
    return sample.estimate(ROWS, 1.0 / STEP, false).distinct();
  }
}
