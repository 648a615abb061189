package io.serai.warehouse.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSetTest {
  private static final List<Type> TYPES = List.of(Type.TEXT, Type.BIGINT);
  private static final int KEYS = 20_000;

  @ParameterizedTest
  @ValueSource(longs = {0, 200_000, Long.MAX_VALUE})
  void countsCopiesWhereverItsRowsLie(long heapBytes) {
    Random random = new Random(heapBytes);
    RowSet set = new RowSet(TYPES, new int[] {0}, heapBytes);
    Map<Long, Long> expected = new HashMap<>();
    for (int step = 0; step < 5 * KEYS; step++) {
      long key = random.nextInt(KEYS);
      Batch row = row(key);
      long before = expected.getOrDefault(key, 0L);
      if (random.nextInt(5) < 2) {
        assertThat(set.take(row.columns(new int[] {0}), 0, 3)).isEqualTo(Math.min(3, before));
        expected.put(key, Math.max(0, before - 3));
      } else {
        set.addAll(row);
        expected.put(key, before + 1);
      }
    }
    expected.values().removeIf(copies -> copies == 0);

    Map<Long, Long> sent = new HashMap<>();
    set.sendAll(
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            sent.merge(rows.column(1).word(row), rows.weight(row), Long::sum);
          }
        });
    assertThat(sent).isEqualTo(expected);
    assertThat(set.bytes() > 400_000).isEqualTo(heapBytes == Long.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, Long.MAX_VALUE})
  void findsRisingRowsAndNamesTheFirstRepetition(long heapBytes) {
    RowSet set = new RowSet(TYPES, new int[] {1}, heapBytes);
    assertThat(set.addAll(rows(LongStream.range(0, 3000)))).isEqualTo(-1);
    assertThat(set.addAll(rows(LongStream.range(3000, 7000)))).isEqualTo(-1);

    assertThat(
            set.addAll(
                rows(LongStream.concat(LongStream.range(7000, 9500), LongStream.of(5, 9499)))))
        .isEqualTo(2500);

    Batch sought = rows(LongStream.of(0, 5, 6999, 9499, 9500));
    assertThat(
            IntStream.range(0, 5).mapToLong(row -> set.copies(sought.columns(new int[] {1}), row)))
        .containsExactly(1L, 2L, 1L, 2L, 0L);
    assertThat(set.size()).isEqualTo(9500);
  }

  private static Batch rows(LongStream keys) {
    Batch rows = Batch.of(TYPES);
    keys.forEach(key -> rows.append(row(key)));
    return rows;
  }

  private static Batch row(long key) {
    Batch row = Batch.of(TYPES);
    row.column(0).append(Words.of(("the key " + key).getBytes(UTF_8), row.column(0).heap()));
    row.column(1).append(key);
    row.endRow(1);
    return row;
  }
}
