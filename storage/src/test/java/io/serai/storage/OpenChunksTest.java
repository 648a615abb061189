package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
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
