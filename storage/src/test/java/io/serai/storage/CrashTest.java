package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SqlState;
import io.serai.core.table.Layout;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store in another process, which is killed, runs out of room, or is short of memory. */
class CrashTest {
  static final Layout BAG = Layout.bag(NAMES.types());

  @TempDir Path folder;
  private final List<Process> children = new ArrayList<>();

  @AfterEach
  void killChildren() throws InterruptedException {
    for (Process child : children) {
      child.destroyForcibly().waitFor();
    }
  }

  @Test
  void killedAtAnyMomentItLosesAndDoublesNothing(@TempDir Path copies) throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < (Boolean.getBoolean("serai.long") ? 40 : 6); round++) {
      Process child = start("tiny", "unlimited");
      BufferedReader output = child.inputReader();
      long acknowledged = 0;
      for (int left = random.nextInt(120); left >= 0; left--) {
        acknowledged = Long.parseLong(output.readLine());
      }
      LockSupport.parkNanos(random.nextInt(5_000_000));
      // Through the handle, so that what the child has printed can still be read.
      child.toHandle().destroyForcibly();
      child.waitFor();
      acknowledged = output.lines().mapToLong(Long::parseLong).max().orElse(acknowledged);
      // The next child must recover from the crash too, so this process checks a copy.
      assertHolds(Stores.copy(folder, copies.resolve("" + round)), acknowledged, acknowledged + 1);
    }
  }

  @Test
  void aSecondProcessIsRefusedEitherWay() throws Exception {
    Process child = start("default", "unlimited");
    assertThat(child.inputReader().readLine()).isEqualTo("1");
    Stores.assertFails(
        () -> FolderStore.open(folder), SqlState.OBJECT_IN_USE, "in use by process " + child.pid());
    child.destroyForcibly().waitFor();

    try (FolderStore store = FolderStore.open(folder)) {
      // A refused attempt within the process must not drop its lock.
      Stores.assertFails(() -> FolderStore.open(folder), SqlState.OBJECT_IN_USE, "this process");
      assertThat(start("default", "unlimited").inputReader().readLine())
          .startsWith("error OBJECT_IN_USE");
      assertThat(store.snapshot().timestamp()).isPositive();
    }
  }

  @Test
  void aFailedWriteStopsTheStoreAndKeepsEveryFinishedCommit() throws Exception {
    List<String> lines = start("default", "1200").inputReader().lines().toList();
    assertThat(lines.get(lines.size() - 1)).startsWith("error IO_ERROR could not write to");
    long acknowledged = Long.parseLong(lines.get(lines.size() - 2));
    assertHolds(folder, acknowledged, acknowledged);
  }

  @Test
  void aTransactionMayBeLargerThanMemory() throws Exception {
    Process child = start("huge", "unlimited");
    assertThat(child.inputReader().lines()).containsExactly("" + ChildWriter.HUGE_ROWS);
    child.waitFor();
    try (FolderStore store = FolderStore.open(folder)) {
      TableVersion table = store.snapshot().table(1);
      assertThat(table.rowCount()).isEqualTo(ChildWriter.HUGE_ROWS);
      assertThat(table.count(Rows.edit(1, NAMES, "+1 0|", "+1 299999|").rows())).containsOnly(1);
    }
  }

  private static void assertHolds(Path recovered, long least, long most) {
    try (FolderStore store = FolderStore.open(recovered)) {
      Snapshot snapshot = store.snapshot();
      assertThat(snapshot.timestamp()).isBetween(least, most);
      assertThat(snapshot.fact("position")).isEqualTo("" + snapshot.timestamp());
      long stagedAt = snapshot.timestamp() - snapshot.timestamp() % ChildWriter.STAGING_PERIOD;
      if (stagedAt > 0) {
        assertThat(Rows.scan(snapshot.table(ChildWriter.STAGED)))
            .isEqualTo(ChildWriter.stagedRows(stagedAt));
      }
      assertThat(Rows.scan(snapshot.table(ChildWriter.LOADED)))
          .isEqualTo(ChildWriter.loadedRows(snapshot.timestamp()));
      for (int id = 1; id <= 2; id++) {
        ModelTable model = new ModelTable(id == 1 ? NAMES : BAG);
        ModelTable frozen = null;
        for (long timestamp = 1; timestamp <= snapshot.timestamp(); timestamp++) {
          if (ChildWriter.reshapes(timestamp)) {
            frozen = model.frozen(model.layout().columnIds());
            model.reshape(ChildWriter.reshape(id, model.layout(), timestamp), List.of());
          }
          model.apply(ChildWriter.rows(timestamp));
        }
        assertHolds(snapshot.table(id), model);
        if (frozen == null) {
          assertThat(snapshot.table(id + ChildWriter.FROZEN)).isNull();
        } else {
          assertHolds(snapshot.table(id + ChildWriter.FROZEN), frozen);
        }
      }
    }
  }

  private static void assertHolds(TableVersion table, ModelTable model) {
    assertThat(table.layout()).isEqualTo(model.layout());
    assertThat(Rows.sum(Rows.scan(table))).isEqualTo(model.contents());
  }

  /** Starts a {@link ChildWriter} whose files may have at most the given number of blocks. */
  private Process start(String mode, String fileSizeLimit) throws IOException {
    Process child =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f \"$0\" && exec \"$@\"",
                fileSizeLimit,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                ChildWriter.class.getName(),
                mode,
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    children.add(child);
    return child;
  }
}
