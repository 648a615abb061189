package io.serai.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongMapTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 100_000})
  void agreesWithAMapOnTheHeap(long expected) {
    Random random = new Random(expected);
    LongMap map = new LongMap(expected);
    Map<Long, Long> model = new HashMap<>(Map.of(0L, 7L));
    map.put(0, 7);

    for (int step = 0; step < 100_000; step++) {
      long hash = random.nextBoolean() ? random.nextLong() : random.nextInt(2000) - 1000;
      long value = random.nextInt(5);
      assertThat(map.put(hash, value)).isEqualTo(model.getOrDefault(hash, 0L));
      model.put(hash, value);
    }

    model.forEach((hash, value) -> assertThat(map.get(hash)).isEqualTo(value));
    assertThat(map.get(1_000_000)).isZero();
  }
}
