package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.memory.Scratch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys are indexed only as far as they are sought. */
class KeyRunTest {
  private static final long TABLE = 1;

  @TempDir Path folder;
  private FolderStore store;

  @BeforeEach
  void open() {
    store = FolderStore.open(folder, Stores.TINY);
    Stores.commit(store, commit -> commit.createTable(TABLE, NAMES));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void risingKeysNeedNoIndexUntilOneIsSought() {
    write(names(1, 0, 1000));
    TableVersion table = write(names(1, 1000, 2000));
    assertThat(table.keyIndexBytes()).isZero();

    assertThat(count(table, names(1, 1999, 2001))).containsExactly(1, 0);
    long forOneRun = table.keyIndexBytes();
    assertThat(count(table, names(1, 0, 2000))).containsOnly(1);
    assertThat(forOneRun).isPositive().isLessThan(table.keyIndexBytes() / 5);
  }

  @Test
  void bagWhoseFirstColumnRisesStillCountsCopiesAfterItsColumnsChangePlaces() {
    List<Type> types = List.of(Type.BIGINT, Type.BIGINT);
    Layout before = new Layout(List.of(1, 2), types, List.of());
    Layout after = new Layout(List.of(2, 1), types, List.of());
    long bag = TABLE + 1;
    List<String> rows =
        IntStream.range(0, 30).mapToObj(id -> "+1 " + id + "|" + (100 + id)).toList();
    Snapshot loaded =
        Stores.commit(
            store,
            commit -> {
              commit.createTable(bag, before);
              commit.apply(Rows.edit(bag, before, rows));
            });
    assertThat(loaded.table(bag).keyIndexBytes()).isZero();

    Snapshot changed =
        Stores.commit(
            store,
            commit -> {
              commit.apply(new Edit.Reshape(bag, after, Map.of()));
              commit.apply(Rows.edit(bag, after, "+1 105|5"));
            });

    assertThat(changed.table(bag).count(Rows.edit(bag, after, "+1 105|5").rows()))
        .containsExactly(2);
  }

  @Test
  void editsGoOnWhenScratchSpaceFails(@TempDir Path parent) {
    long derived = TABLE + 1;
    write(names(1, 0, 500));
    Runnable end = Scratch.useDirectory(parent.resolve("missing"));
    try {
      for (int bytes = 1 << 20; bytes > 0; bytes /= 2) {
        useUpBlocksOf(bytes);
      }
      Snapshot changed =
          Stores.commit(
              store,
              commit -> {
                commit.apply(Rows.edit(TABLE, NAMES, names(-1, 0, 400)));
                commit.createDerivedTable(derived, NAMES);
                commit.apply(Rows.edit(derived, NAMES, names(1, 0, 500)));
              });

      assertThat(Rows.scan(changed.table(TABLE))).isEqualTo(names(1, 400, 500));
      assertThat(Rows.scan(changed.table(derived))).isEqualTo(names(1, 0, 500));
    } finally {
      end.run();
    }
    assertThat(write(names(1, 0, 10)).rowCount()).isEqualTo(110);
  }

  /** Small blocks are cut from a file that is mapped already. */
  private static void useUpBlocksOf(int bytes) {
    assertThatThrownBy(() -> IntStream.range(0, 100).forEach(i -> Scratch.allocate(bytes)))
        .hasMessageContaining("from memory to disk");
  }

  @Test
  void batchThatRepeatsTheGreatestKeyReplacesItsRow() {
    write(names(1, 0, 100));

    assertThat(write(names(1, 99, 200)).rowCount()).isEqualTo(200);
  }

  @Test
  void risingKeysBelowThoseOfAnEarlierStartReplaceRows() {
    write(names(1, 0, 500));
    store.checkpoint();
    store.close();
    store = FolderStore.open(folder, Stores.TINY);

    assertThat(store.snapshot().table(TABLE).keyIndexBytes()).isZero();
    assertThat(write(names(1, 400, 600)).rowCount()).isEqualTo(600);
  }

  @Test
  void olderVersionFindsRowsThatWereRemovedBeforeTheirRunWasBuilt() {
    TableVersion whole = write(names(1, 0, 300));
    TableVersion reloaded =
        Stores.commit(
                store,
                commit -> {
                  commit.apply(new Edit.BeginReload(TABLE));
                  commit.apply(Rows.edit(TABLE, NAMES, names(1, 290, 300)));
                  commit.apply(new Edit.EndReload(TABLE));
                })
            .table(TABLE);

    assertThat(count(reloaded, names(1, 0, 290))).containsOnly(0);
    Stores.commit(store, commit -> commit.apply(new Edit.Truncate(TABLE)));
    assertThat(count(whole, names(1, 0, 300))).containsOnly(1);
  }

  private TableVersion write(List<String> rows) {
    return Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, rows))).table(TABLE);
  }

  private static long[] count(TableVersion table, List<String> rows) {
    return table.count(Rows.edit(TABLE, NAMES, rows).rows());
  }
}
