package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Edit;
import java.nio.file.Path;
import java.util.List;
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
