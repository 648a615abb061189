package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenChunksTest {
  private static final int TABLES = 40;

  @Test
  void tablesThatWereWrittenLongAgoLeaveTheHeap(@TempDir Path folder) {
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      Snapshot snapshot =
          Stores.commit(
              store, commit -> LongStream.range(0, TABLES).forEach(id -> fill(commit, id)));
      store.checkpoint();

      assertThat(LongStream.range(0, TABLES).filter(id -> isOnHeap(snapshot.table(id))))
          .contains(TABLES - 1L)
          .hasSizeLessThan(TABLES / 4);
      for (int id = 0; id < TABLES; id++) {
        assertThat(Rows.scan(snapshot.table(id))).isEqualTo(names(1, 0, 30));
      }
    }
  }

  @Test
  void soDoStagedTablesThatSeveralThreadsFill(@TempDir Path folder) {
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      List<StagedTable> staged =
          Stream.generate(() -> store.stageTable(NAMES)).limit(TABLES).toList();
      for (List<String> rows : List.of(names(1, 0, 15), names(1, 10, 30))) {
        staged.parallelStream().forEach(table -> table.apply(Rows.edit(0, NAMES, rows)));
      }
      assertThat(staged.stream().filter(table -> isOnHeap(table.version())))
          .hasSizeLessThan(TABLES / 4);

      staged.forEach(StagedTable::finish);
      Snapshot snapshot =
          Stores.commit(
              store,
              commit -> staged.forEach(table -> commit.createTable(staged.indexOf(table), table)));
      for (int id = 0; id < TABLES; id++) {
        assertThat(Rows.scan(snapshot.table(id))).isEqualTo(names(1, 0, 30));
      }
    }
  }

  private static void fill(Commit commit, long id) {
    if (id % 2 == 0) {
      commit.createTable(id, NAMES);
    } else {
      commit.createDerivedTable(id, NAMES);
    }
    commit.apply(Rows.edit(id, NAMES, names(1, 0, 30)));
  }

  private static boolean isOnHeap(TableVersion table) {
    return table.chunkSpace().stream().anyMatch(chunk -> chunk.memoryBytes() > 0);
  }
}
