package io.serai.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WordSetTest {
  private static final int COUNT = 10_000;

  @Test
  void inFixedRoomItHoldsItsOwnWordsAndFewOthers() {
    long[] words = everySeventh(-35_000);
    words[0] = Long.MIN_VALUE;
    words[1] = Long.MAX_VALUE;
    WordSet.Builder builder = new WordSet.Builder(1 << 15);
    builder.add(words, COUNT);

    assertThat(builder.isCrowded()).isFalse();
    assertThat(held(builder.build(), words)).isEqualTo(COUNT);
    assertThat(held(builder.build(), everySeventh(-34_999))).isLessThan(COUNT / 10);
  }

  @Test
  void onlyDifferentWordsCrowdIt() {
    WordSet.Builder builder = new WordSet.Builder(1 << 10);
    builder.add(new long[COUNT], COUNT);
    assertThat(builder.isCrowded()).isFalse();
    builder.add(everySeventh(0), COUNT);
    assertThat(builder.isCrowded()).isTrue();
  }

  private static long[] everySeventh(long first) {
    return LongStream.range(0, COUNT).map(i -> first + 7 * i).toArray();
  }

  private static long held(WordSet set, long[] words) {
    long[] marks = new long[COUNT];
    set.mark(words, COUNT, marks);
    return Arrays.stream(marks).sum();
  }
}
