package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.IndexKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table of constant size keeps its size, and no small commit does a large one's work. */
class SteadyUpdatesTest {
  private static final long TABLE = 1;
  private static final int CHUNKS = 10;
  private static final int CHUNK_ROWS = Stores.TINY.chunk().rows();
  private static final int ROWS = CHUNKS * CHUNK_ROWS;

  private static final List<IndexKey> BY_NAME = List.of(IndexKey.ascending(2));

  @TempDir Path folder;
  private FolderStore store;

  @BeforeEach
  void open() {
    store = FolderStore.open(folder, Stores.TINY);
    Stores.commit(store, commit -> commit.createTable(TABLE, NAMES));
    write(names(1, 0, ROWS));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void chunksThatFallDueTogetherAreCompactedOneToACommit() {
    write(removalsFromEachChunk(0, CHUNK_ROWS / 2));
    assertThat(store.compactions()).isZero();

    write(removalsFromEachChunk(CHUNK_ROWS / 2, CHUNK_ROWS / 2 + 1));
    for (int commits = 1; commits <= CHUNKS; commits++) {
      assertThat(store.compactions()).isEqualTo(commits);
      write(names(1, ROWS + commits, ROWS + commits + 1));
    }
    assertThat(store.compactions()).isEqualTo(CHUNKS);
  }

  @Test
  void largeCommitCompactsAllThatItHasThinned() {
    write(removalsFromEachChunk(0, CHUNK_ROWS / 2 + 1));

    assertThat(store.compactions()).isEqualTo(CHUNKS);
  }

  @Test
  void nothingGrowsWhileAllRowsChangeManyTimes() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      TableVersion table =
          write(
              random.ints(ROWS / 2, 0, ROWS).mapToObj(id -> names(1, id, id + 1).get(0)).toList());
      table.tendIndexes(List.of(BY_NAME), () -> {});

      assertThat(table.rowCount()).isEqualTo(ROWS);
      assertThat(table.chunkSpace()).hasSizeLessThan(4 * CHUNKS);
      assertThat(table.keyIndexBytes()).isLessThan(100L * ROWS);
      assertThat(table.indexBytes(BY_NAME)).isBetween(1L, 200L * ROWS);
    }
    store.checkpoint();

    assertThat(Stores.files(folder, "chunks")).hasSizeLessThan(4 * CHUNKS);
    assertThat(Stores.files(folder, "log")).hasSize(1);
  }

  private static List<String> removalsFromEachChunk(int from, int to) {
    List<String> rows = new ArrayList<>();
    for (int first = 0; first < ROWS; first += CHUNK_ROWS) {
      rows.addAll(names(-1, first + from, first + to));
    }
    return rows;
  }

  private TableVersion write(List<String> rows) {
    return Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, rows))).table(TABLE);
  }
}
