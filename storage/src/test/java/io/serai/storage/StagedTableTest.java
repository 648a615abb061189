package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.serai.core.error.SqlState;
import org.junit.jupiter.api.Test;

class StagedTableTest extends StoreFixture {
  private static final long TABLE = 1;
  private static final long OTHER = 2;

  @Test
  void outlivesCheckpointsWhileItIsBuiltAndRestartsAfterwards() {
    Stores.commit(store, commit -> commit.createTable(OTHER, NAMES));
    try (StagedTable staged = store.stageTable(NAMES)) {
      staged.apply(Rows.edit(0, NAMES, names(1, 0, 500)));
      Stores.commit(store, commit -> commit.apply(Rows.edit(OTHER, NAMES, names(1, 0, 300))));
      store.checkpoint();
      staged.apply(Rows.edit(0, NAMES, names(-1, 0, 100)));
      assertThat(staged.version().rowCount()).isEqualTo(400);
      staged.finish();
      Stores.commit(store, commit -> commit.apply(Rows.edit(OTHER, NAMES, names(1, 300, 600))));
      Stores.commit(store, commit -> commit.createTable(TABLE, staged));
    }
    Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, names(-1, 100, 300))));

    for (int start = 0; start < 3; start++) {
      assertThat(Rows.scan(store.snapshot().table(TABLE))).isEqualTo(names(1, 300, 500));
      assertThat(Rows.scan(store.snapshot().table(OTHER))).isEqualTo(names(1, 0, 600));
      if (start == 2) {
        store.checkpoint();
      }
      restart();
    }
    assertThat(store.snapshot().table(TABLE).rowCount()).isEqualTo(200);
  }

  @Test
  void leavesNoFileIfNoCommitTakesIt() {
    try (StagedTable staged = store.stageTable(NAMES)) {
      staged.apply(Rows.edit(0, NAMES, names(1, 0, 500)));
      assertThat(folder.resolve("chunks")).isNotEmptyDirectory();
    }
    assertThat(folder.resolve("chunks")).isEmptyDirectory();

    store.stageTable(NAMES).apply(Rows.edit(0, NAMES, names(1, 0, 500)));
    restart();
    assertThat(folder.resolve("chunks")).isEmptyDirectory();
  }

  @Test
  void touchesNoFileOnceItsStoreIsClosed() {
    StagedTable late = store.stageTable(NAMES);
    late.apply(Rows.edit(0, NAMES, names(1, 0, 10)));
    restart();
    Stores.commit(
        store,
        commit -> {
          commit.createTable(OTHER, NAMES);
          commit.apply(Rows.edit(OTHER, NAMES, names(1, 100, 300)));
        });
    store.checkpoint();

    Stores.assertFails(late::finish, SqlState.ADMIN_SHUTDOWN, "is closed");
    late.close();
    restart();

    assertThat(Rows.scan(store.snapshot().table(OTHER))).isEqualTo(names(1, 100, 300));
  }

  @Test
  void mustBeFinishedFirst() {
    try (StagedTable staged = store.stageTable(NAMES)) {
      Stores.commit(
          store,
          commit ->
              assertThatIllegalStateException()
                  .isThrownBy(() -> commit.createTable(TABLE, staged)));
    }
  }

  private void restart() {
    store.close();
    open();
  }
}
