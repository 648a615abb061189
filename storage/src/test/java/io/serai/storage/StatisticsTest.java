package io.serai.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
  @TempDir Path folder;

  @Test
  void estimatesALargeTableFromASample() {
    int rows = 400_000;
    List<Type> types = Collections.nCopies(6, Type.BIGINT);
    Batch batch = Batch.of(types);
    for (long id = 0; id < rows; id++) {
      batch.column(0).append(id);
      batch.column(1).append(id * 7919);
      batch.column(2).append(id / 4 * 32);
      batch.column(3).append(id * 31 % 20_000 * 3);
      batch.column(4).append(id % 7 * 1000);
      if (id % 4 == 0) {
        batch.column(5).appendNull();
      } else {
        batch.column(5).append(1);
      }
      batch.endRow(1);
    }
    Statistics statistics =
        statistics(
            new Layout(List.of(1, 2, 3, 4, 5, 6), types, List.of(1)), new Edit.Rows(1, batch));

    assertThat(statistics.rows()).isEqualTo(rows);
    assertThat(statistics.columns().get(1).distinct()).isEqualTo(rows);
    assertThat(statistics.columns().get(1).max().word()).isBetween(rows * 99L / 100, rows - 1L);
    assertThat(statistics.columns().get(2).distinct()).isEqualTo(rows);
    assertThat(statistics.columns().get(3).distinct()).isBetween(75_000.0, 130_000.0);
    assertThat(statistics.columns().get(4).distinct()).isBetween(16_000.0, 25_000.0);
    assertThat(statistics.columns().get(5).distinct()).isEqualTo(7);
    assertThat(statistics.columns().get(6).distinct()).isEqualTo(1);
    assertThat(statistics.columns().get(6).nullFraction()).isBetween(0.22, 0.28);
  }

  @Test
  void isExactForASmallTableAndWeighsCopies() {
    Layout bag = Layout.bag(List.of(Type.TEXT, Type.JSON));
    Statistics statistics =
        statistics(bag, Rows.edit(1, bag, "+1 pear|1", "+1 apple of my eye|1", "+8 NULL|1"));
    assertThat(statistics.rows()).isEqualTo(10);
    assertThat(statistics.columns().get(1))
        .isEqualTo(
            new Statistics.OfColumn(
                2, 0.8, Rows.value(Type.TEXT, "apple of my eye"), Rows.value(Type.TEXT, "pear")));
    assertThat(statistics.columns().get(2)).isEqualTo(new Statistics.OfColumn(1, 0, null, null));
  }

  /** Asks once before the edit too, so that a stale answer would show. */
  private Statistics statistics(Layout layout, Edit edit) {
    try (FolderStore store = FolderStore.open(folder)) {
      Snapshot empty = Stores.commit(store, commit -> commit.createDerivedTable(1, layout));
      assertThat(empty.table(1).statistics()).isEqualTo(Statistics.EMPTY);
      return Stores.commit(store, commit -> commit.apply(edit)).table(1).statistics();
    }
  }
}
