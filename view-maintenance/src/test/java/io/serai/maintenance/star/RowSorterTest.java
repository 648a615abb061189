package io.serai.maintenance.star;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.column.Batch;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.maintenance.state.StateStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowSorterTest {
  private static final List<Type> TYPES = List.of(Type.TEXT, Type.BIGINT, Type.BIGINT);

  private record Row(@Nullable String name, long number, long id, long weight) {}

  @ParameterizedTest
  @CsvSource({"1, 20000", "3, 20000", "5000, 20000", "5000, 100000000"})
  void sortsWhateverTheValuesAndTheMemory(int values, long loadBytes) {
    Random random = new Random(values);
    List<Row> given = new ArrayList<>();
    List<Row> sorted = new ArrayList<>();
    StateStore state = StateStore.onHeap(Long.MAX_VALUE);
    try (RowSorter sorter = new RowSorter(TYPES, List.of(0, 1), state, loadBytes, () -> {})) {
      for (int id = 0; id < 20_000; id++) {
        Batch batch = Batch.of(TYPES);
        int name = random.nextInt(values + 1);
        if (name == 0) {
          batch.column(0).appendNull();
        } else {
          batch.column(0).append(Words.of("name " + name, batch.column(0).heap()));
        }
        batch.column(1).append(random.nextInt(values) - 2);
        batch.column(2).append(id);
        batch.endRow(1 + id % 3);
        read(batch, given);
        sorter.accept(batch);
      }
      sorter.sendTo(batch -> read(batch, sorted));
    }
    assertThat(sorted)
        .isSortedAccordingTo(
            Comparator.comparing(Row::name, Comparator.nullsLast(Comparator.naturalOrder()))
                .thenComparing(Row::number));
    sorted.sort(Comparator.comparing(Row::id));
    assertThat(sorted).isEqualTo(given);
  }

  @Test
  void itsFileCountsAsScratchSpaceUntilItCloses() {
    StateStore state = StateStore.spilling(1000).limitedTo(() -> OptionalLong.of(50_000));
    Batch rows = Batch.of(List.of(Type.BIGINT));
    for (long number : new Random(1).longs(20_000).toArray()) {
      rows.column(0).append(number);
      rows.endRow(1);
    }
    try (RowSorter sorter = new RowSorter(rows.types(), List.of(0), state, 1000, () -> {})) {
      assertThatThrownBy(() -> sorter.accept(rows)).hasMessageContaining("temp_file_limit");
    }
    assertThat(state.scratchBytes()).isZero();
  }

  private static void read(Batch batch, List<Row> rows) {
    for (int row = 0; row < batch.size(); row++) {
      rows.add(
          new Row(
              (String) JavaValues.toJava(batch.column(0), row),
              batch.column(1).word(row),
              batch.column(2).word(row),
              batch.weight(row)));
    }
  }
}
