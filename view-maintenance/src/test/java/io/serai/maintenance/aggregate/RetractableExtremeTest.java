package io.serai.maintenance.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetractableExtremeTest {
  private static final int VALUES = 50_000;

  private final StateStore state = StateStore.onHeap(Long.MAX_VALUE);
  private final Records groups = state.records(List.of(), 1);
  private final int group = groups.add();
  private int comparisons;
  private int mostComparisons;

  private final Ordering counting =
      (a, heapA, b, heapB) -> {
        comparisons++;
        return Long.compare(a, b);
      };

  private final RetractableExtreme least =
      new RetractableExtreme(
          new Argument(0, Type.BIGINT),
          new Preference(counting, 1, false, false),
          groups,
          0,
          state);

  @AfterEach
  void close() {
    state.close();
  }

  @Test
  void noChangeComparesMuchOfALargeGroup() {
    TreeSet<Long> values = new TreeSet<>();
    Random random = new Random(1);
    for (long value = 0; value < 2 * VALUES; value++) {
      values.add(value);
      change(value, 1);
      if (value >= VALUES) {
        long gone = value % 5000 == 0 ? values.first() : values.ceiling(random.nextLong(value));
        values.remove(gone);
        change(gone, -1);
      }
      Column result = new Column(Type.BIGINT);
      least.appendResult(group, result);
      assertThat(result.word(0)).isEqualTo(values.first());
    }

    assertThat(mostComparisons).isLessThan(VALUES / 20);
  }

  private void change(long value, int weight) {
    Batch row = Batch.of(List.of(Type.BIGINT));
    row.column(0).append(value);
    row.endRow(weight);
    Grouping grouping = new Grouping();
    grouping.start(1)[0] = grouping.add(group);
    comparisons = 0;
    least.add(grouping, row);
    mostComparisons = Math.max(mostComparisons, comparisons);
  }
}
