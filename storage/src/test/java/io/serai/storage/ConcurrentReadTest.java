package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Readers of old versions build runs of the key index while the writer seals, joins and removes.
 */
class ConcurrentReadTest {
  private static final int COMMITS = Boolean.getBoolean("serai.long") ? 3000 : 200;
  private static final int IDS = 600;
  private static final long TABLE = 1;

  /** For some commits, the copies of each id. */
  private final Map<TableVersion, long[]> pinned = new ConcurrentHashMap<>();

  private volatile boolean isWriting = true;

  @Test
  void everyVersionFindsExactlyItsOwnKeys(@TempDir Path folder) {
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      Stores.commit(store, commit -> commit.createTable(TABLE, NAMES));
      List<CompletableFuture<Void>> others =
          List.of(repeat(this::read), repeat(this::read), repeat(store::checkpoint));
      try {
        write(store);
      } finally {
        isWriting = false;
      }
      others.forEach(CompletableFuture::join);
      read();
    }
  }

  private void write(Store store) {
    Random random = new Random(1);
    long[] copies = new long[IDS];
    List<TableVersion> kept = new ArrayList<>();
    for (int step = 0; step < COMMITS; step++) {
      boolean truncates = random.nextInt(50) == 0;
      int weight = random.nextInt(3) == 0 ? -1 : 1;
      int from = random.nextInt(IDS);
      int to = Math.min(IDS, from + random.nextInt(100));
      Snapshot after =
          Stores.commit(
              store,
              commit -> {
                if (truncates) {
                  commit.apply(new Edit.Truncate(TABLE));
                }
                commit.apply(Rows.edit(TABLE, NAMES, names(weight, from, to)));
              });
      copies = truncates ? new long[IDS] : copies.clone();
      Arrays.fill(copies, from, to, Math.max(0, weight));
      pinned.put(after.table(TABLE), copies);
      kept.add(after.table(TABLE));
      if (kept.size() > 8) {
        pinned.remove(kept.remove(random.nextInt(8)));
      }
    }
  }

  private void read() {
    Batch sought = Rows.edit(TABLE, NAMES, names(1, 0, IDS)).rows();
    pinned.forEach(
        (version, copies) -> {
          assertThat(version.count(sought)).isEqualTo(copies);
          assertThat(Rows.scan(version)).hasSize((int) LongStream.of(copies).sum());
        });
  }

  private CompletableFuture<Void> repeat(Runnable step) {
    return CompletableFuture.runAsync(
        () -> {
          while (isWriting) {
            step.run();
          }
        },
        work -> Threads.named("beside the writer").newThread(work).start());
  }
}
