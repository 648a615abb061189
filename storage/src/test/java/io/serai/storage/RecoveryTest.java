package io.serai.storage;

import static io.serai.storage.Stores.MANUAL;
import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.assertFails;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Selection;
import io.serai.storage.folder.NumberedFiles;
import io.serai.storage.log.LogPosition;
import io.serai.storage.log.LogReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts from folders that a crash has cut short, or that something else has damaged. */
class RecoveryTest {
  private static final int ROWS_PER_COMMIT = 12;

  @TempDir Path root;
  private int copies;

  /** Where the log ended after each commit of {@link #crashAfter}. */
  private final List<Integer> commitEnds = new ArrayList<>();

  @Test
  void aLogCutAnywhereKeepsExactlyTheWholeCommits() throws IOException {
    Path crashed = crashAfter(3, false);
    byte[] log = Files.readAllBytes(segment(crashed, 0));
    for (int length = commitEnds.get(0); length <= commitEnds.get(2); length++) {
      int cut = length;
      int whole = (int) commitEnds.stream().filter(end -> end <= cut).count();
      Files.write(segment(crashed, 0), Arrays.copyOf(log, length));
      assertThat(logEnd(crashed).offset()).isEqualTo((long) commitEnds.get(whole - 1));
      if (length % 13 == 0 || commitEnds.contains(length) || commitEnds.contains(length + 1)) {
        assertRecovers(copy(crashed), whole);
      }
    }
  }

  @Test
  void aLastCommitWithAHoleIsDiscarded() throws IOException {
    Path crashed = crashAfter(3, false);
    for (int hole = commitEnds.get(1); hole < commitEnds.get(2) - 48; hole += 24) {
      Path torn = copy(crashed);
      byte[] log = Files.readAllBytes(segment(torn, 0));
      Arrays.fill(log, hole, hole + 48, (byte) 0);
      Files.write(segment(torn, 0), log);
      assertRecovers(torn, 2);
    }
  }

  @Test
  void aCommitThatNeverFinishedLeavesNothing() throws IOException {
    Path folder = crashAfter(2, false);
    try (FolderStore store = FolderStore.open(folder, MANUAL)) {
      store.begin().apply(Rows.edit(1, NAMES, names(1, 1000, 1500)));
      store.checkpoint();
      assertRecovers(copy(folder), 2);
    }
    assertRecovers(folder, 2);
  }

  @Test
  void damageBeforeALaterCommitIsAnErrorAndChangesNothing() throws IOException {
    Path crashed = crashAfter(3, false);
    int detected = 0;
    for (int at = 0; at < commitEnds.get(1); at++) {
      flip(segment(crashed, 0), at);
      try {
        // Only the padding between records means nothing.
        assertThat(logEnd(crashed).offset()).isEqualTo((long) commitEnds.get(2));
      } catch (SeraiException e) {
        assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED);
        detected++;
      }
      flip(segment(crashed, 0), at);
    }
    assertThat(detected).isGreaterThan(commitEnds.get(1) * 9 / 10);

    flip(segment(crashed, 0), commitEnds.get(0) + 40);
    assertDamaged(crashed, "fails its checksum at byte " + commitEnds.get(0));
    flip(segment(crashed, 0), commitEnds.get(0) + 40);
    assertRecovers(crashed, 3);
  }

  @Test
  void afterACleanStopEvenTheLastCommitIsGuarded() throws IOException {
    Path folder = root.resolve("clean");
    try (FolderStore store = FolderStore.open(folder, MANUAL)) {
      commit(store, 0);
    }
    flip(segment(folder, 0), (int) Files.size(segment(folder, 0)) - 80);
    assertDamaged(folder, "later commits follow");
  }

  @Test
  void aMissingOrShortSegmentIsAnError() throws IOException {
    Path crashed = crashAfter(30, false);
    int segments = Stores.files(crashed, "log").size();
    assertThat(segments).isGreaterThanOrEqualTo(3);
    for (int i = 0; i < segments; i++) {
      Path gap = copy(crashed);
      Files.delete(segment(gap, i));
      assertDamaged(gap, "is missing");
    }
    Path cut = copy(crashed);
    Files.write(segment(cut, 0), Arrays.copyOf(Files.readAllBytes(segment(cut, 0)), 1000));
    assertDamaged(cut, "ends before the log does");
    assertRecovers(crashed, 30);
  }

  @Test
  void aCrashWhileMovingToANewSegmentLosesNothing() throws IOException {
    Path crashed = crashAfter(3, false);
    Files.createFile(NumberedFiles.file(crashed.resolve("log"), 2));
    try (FolderStore store = FolderStore.open(crashed, MANUAL)) {
      for (int commit = 3; commit < 20; commit++) {
        commit(store, commit);
      }
    }
    assertRecovers(crashed, 20);
  }

  @Test
  void eachStartHasAHigherEpoch() throws IOException {
    Path folder = crashAfter(1, false);
    assertThat(logEnd(folder).epoch()).isEqualTo(1);
    FolderStore.open(folder).close();
    FolderStore.open(folder).close();
    assertThat(logEnd(folder).epoch()).isEqualTo(3);
  }

  @Test
  void aDamagedOrMissingCheckpointIsAnError() throws IOException {
    Path crashed = crashAfter(20, true);
    flip(crashed.resolve("checkpoint"), 50);
    assertDamaged(crashed, "checkpoint fails its checksum");
    Files.delete(crashed.resolve("checkpoint"));
    assertDamaged(crashed, "is missing");
    Files.delete(segment(crashed, 0));
    assertDamaged(crashed, "and the log are missing");
  }

  @Test
  void aDamagedChunkIsAnErrorWhenItIsRead() throws IOException {
    Path crashed = crashAfter(20, true);
    Path chunk = Stores.files(crashed, "chunks").get(0);
    byte[] intact = Files.readAllBytes(chunk);

    flip(chunk, intact.length / 2);
    try (FolderStore store = FolderStore.open(crashed, MANUAL)) {
      TableVersion table = store.snapshot().table(1);
      assertThat(Rows.sent(sink -> table.scan(Selection.of(List.of(1)), sink))).hasSize(240);
      assertFails(() -> Rows.scan(table), SqlState.DATA_CORRUPTED, chunk + " fails its checksum");
    }
    for (int length : new int[] {0, 5, intact.length - 1}) {
      Files.write(chunk, Arrays.copyOf(intact, length));
      assertDamaged(crashed, chunk + " fails its checksum");
    }
    Files.write(chunk, Files.readAllBytes(Stores.files(crashed, "chunks").get(1)));
    assertDamaged(crashed, "is not the file that the checkpoint names");
    Files.delete(chunk);
    assertDamaged(crashed, chunk + " is missing");
  }

  @Test
  void aCrashWithinACheckpointFallsBackOnTheOneBefore() throws IOException {
    Path folder = crashAfter(3, true);
    Path crashed;
    try (FolderStore store = FolderStore.open(folder, MANUAL)) {
      byte[] older = Files.readAllBytes(folder.resolve("checkpoint"));
      commit(store, 3);
      crashed = copy(folder);
      store.checkpoint();
      Files.write(folder.resolve("checkpoint"), older);
    }
    Files.write(crashed.resolve("checkpoint.new"), new byte[7]);
    assertRecovers(crashed, 4);
    assertRecovers(folder, 4);
  }

  /** The folder as a crash leaves it after some commits, each of several records. */
  private Path crashAfter(int commits, boolean checkpoint) throws IOException {
    Path folder = root.resolve("original");
    try (FolderStore store = FolderStore.open(folder, MANUAL)) {
      for (int commit = 0; commit < commits; commit++) {
        commit(store, commit);
        commitEnds.add((int) logEnd(folder).offset());
      }
      if (checkpoint) {
        store.checkpoint();
      }
      return copyOf(folder, checkpoint);
    }
  }

  /** Without a checkpoint the chunks mean nothing, and they may be in the middle of a write. */
  private Path copyOf(Path folder, boolean withChunks) throws IOException {
    if (withChunks) {
      return copy(folder);
    }
    Path copy = Files.createDirectory(root.resolve("copy" + copies++));
    Files.copy(folder.resolve("format"), copy.resolve("format"));
    Stores.copy(folder.resolve("log"), copy.resolve("log"));
    return copy;
  }

  private Path copy(Path folder) throws IOException {
    return Stores.copy(folder, root.resolve("copy" + copies++));
  }

  private static void commit(Store store, int number) {
    Stores.commit(
        store,
        commit -> {
          if (number == 0) {
            commit.createTable(1, NAMES);
          }
          int first = number * ROWS_PER_COMMIT;
          commit.apply(Rows.edit(1, NAMES, names(1, first, first + ROWS_PER_COMMIT)));
          commit.putFact("commits", "" + (number + 1));
        });
  }

  /** Also checks that the folder then takes another commit, and keeps that. */
  private static void assertRecovers(Path folder, int commits) {
    for (int expected = commits; expected <= commits + 1; expected++) {
      try (FolderStore store = FolderStore.open(folder, MANUAL)) {
        Snapshot snapshot = store.snapshot();
        assertThat(snapshot.timestamp()).isEqualTo(expected);
        assertThat(snapshot.fact("commits")).isEqualTo("" + expected);
        assertThat(Rows.scan(snapshot.table(1))).isEqualTo(names(1, 0, expected * ROWS_PER_COMMIT));
        commit(store, expected);
      }
    }
  }

  private static void assertDamaged(Path folder, String message) {
    assertFails(() -> FolderStore.open(folder, MANUAL).close(), SqlState.DATA_CORRUPTED, message);
  }

  private static LogPosition logEnd(Path folder) throws IOException {
    return LogReader.verify(folder.resolve("log"), LogPosition.START).end();
  }

  private static Path segment(Path folder, int index) throws IOException {
    return Stores.files(folder, "log").get(index);
  }

  private static void flip(Path file, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[at] ^= 0x10;
    Files.write(file, bytes);
  }
}
