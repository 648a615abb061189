package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.storage.table.ChunkKeeper;
import io.serai.storage.table.ChunkLimits;
import io.serai.storage.table.IndexHandover;
import io.serai.storage.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The writer of a table whose index has been sealed builds no run. */
class IndexHandoverTest {
  private static final ChunkLimits LIMITS = Stores.TINY.chunk();

  private final Table table =
      Table.create(NAMES, LIMITS, ChunkKeeper.withoutFiles(LIMITS.memory()));

  @Test
  void indexFromBeforeServesUntilTheRunsAreBuilt() {
    write(names(1, 0, 100));
    TableVersion before = write(names(1, 50, 120));
    IndexHandover handover = table.handOverIndex();
    TableVersion sealed = table.version();
    long unindexed = sealed.unindexedRows();

    write(names(-1, 40, 60));
    TableVersion during = write(names(1, 0, 20));
    assertThat(during.rowCount()).isEqualTo(100);
    assertThat(found(during)).isEqualTo(100);
    assertThat(during.unindexedRows()).isEqualTo(unindexed).isPositive();

    handover.complete();
    assertThat(during.unindexedRows()).isZero();
    TableVersion after = write(names(-1, 10, 110));
    assertThat(after.rowCount()).isEqualTo(20);
    assertThat(List.of(before, sealed, during, after))
        .map(IndexHandoverTest::found)
        .containsExactly(120L, 120L, 100L, 20L);
  }

  @Test
  void bagMayReorderItsColumnsMeanwhile() {
    Layout plain = Layout.bag(List.of(Type.BIGINT, Type.BIGINT));
    List<Integer> ids = plain.columnIds();
    Layout swapped = new Layout(List.of(ids.get(1), ids.get(0)), plain.types(), List.of());
    Table bag = Table.create(plain, LIMITS, ChunkKeeper.withoutFiles(LIMITS.memory()));
    bag.apply(Rows.edit(1, plain, hundredRows("+1 %d|-1")));
    bag.sealIndex();
    bag.apply(Rows.edit(1, plain, "+1 0|-2"));
    bag.handOverIndex();

    bag.apply(new Edit.Reshape(1, swapped, Map.of()));
    Edit.Rows removal = Rows.edit(1, swapped, hundredRows("-1 -1|%d"));
    assertThat(bag.version().count(removal.rows())).containsOnly(1);
    bag.apply(removal);
    assertThat(Rows.scan(bag.version())).containsExactly("+1 -2|0");
  }

  @Test
  void tableThatOnlyGrowsGetsNoRun() {
    for (int id = 0; id < 10; id++) {
      write(names(1, id, id + 1));
    }
    table.handOverIndex().complete();

    assertThat(table.version().keyIndexBytes()).isZero();
  }

  private TableVersion write(List<String> rows) {
    table.apply(Rows.edit(1, NAMES, rows));
    table.settle();
    return table.version();
  }

  private static List<String> hundredRows(String pattern) {
    return IntStream.range(0, 100).mapToObj(pattern::formatted).toList();
  }

  private static long found(TableVersion version) {
    return Arrays.stream(version.count(Rows.edit(1, NAMES, names(1, 0, 130)).rows())).sum();
  }
}
