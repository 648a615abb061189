package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.assertFails;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.Folder;
import io.serai.storage.folder.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which folders open, and what a store keeps in one. */
class FolderTest {
  @TempDir Path folder;

  @Test
  void refusesASecondOpenUnderAnyName() throws IOException {
    Path real = folder.resolve("made/on/demand");
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    try (FolderStore store = FolderStore.open(real)) {
      assertFails(() -> FolderStore.open(link), SqlState.OBJECT_IN_USE, "in use by this process");
      Stores.commit(store, commit -> commit.putFact("still", "working"));
    }
    try (FolderStore store = FolderStore.open(link)) {
      assertThat(store.snapshot().fact("still")).isEqualTo("working");
    }
  }

  @Test
  void refusesAndLeavesAloneWhatIsNotAWarehouse() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    for (Path path : List.of(folder, notes)) {
      assertFails(
          () -> FolderStore.open(path),
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "is not a Serai warehouse");
    }
    assertThat(Disk.list(folder)).containsExactly(notes);
    Files.writeString(folder.resolve("format"), "A4");
    assertFails(() -> FolderStore.open(folder), SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "not a");
  }

  @Test
  void refusesANewerFormat() throws IOException {
    Files.writeString(folder.resolve("format"), "serai warehouse format 6\n");
    assertFails(() -> FolderStore.open(folder), SqlState.FEATURE_NOT_SUPPORTED, "has format 6");
    assertThat(Disk.list(folder)).hasSize(1);
  }

  @Test
  void finishesAnInterruptedFirstStart() throws IOException {
    Files.writeString(folder.resolve("lock"), "1\n");
    Files.writeString(folder.resolve("format.new"), "serai wa");
    FolderStore.open(folder).close();
    assertThat(folder.resolve("format")).hasContent("serai warehouse format 5");
  }

  @Test
  void aSingleNodeFreesTheDiskBeforeItNeedsRoom() throws IOException {
    FolderStore.open(folder).close();
    Path left = Files.createDirectory(folder.resolve("epochs/1/killed"));
    Files.writeString(left.resolve("1"), "a transaction that filled the disk");
    List<Path> beforeTheClaim = new ArrayList<>(List.of(left));
    try (Folder opened = Folder.open(folder);
        WorkDirectory work = opened.claim(() -> beforeTheClaim.removeIf(Files::notExists))) {
      assertThat(beforeTheClaim).isEmpty();
      assertThat(work.epoch()).isEqualTo(2);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void refusesChunksOnAnotherFileSystemAtOnce() throws IOException {
    FolderStore.open(folder).close();
    Path chunks = folder.resolve("chunks");
    Path elsewhere = Files.createTempDirectory(Path.of("/dev/shm"), "chunks");
    try {
      Files.delete(chunks);
      Files.createSymbolicLink(chunks, elsewhere);
      assertFails(
          () -> FolderStore.open(folder),
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          chunks + " lies on another file system");
    } finally {
      Files.delete(elsewhere);
    }
  }

  @Test
  void keepsEverythingPrivateToItsOwner() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (FolderStore store = openWithNames(200);
        StagedEdits staged = store.stage()) {
      store.checkpoint();
      staged.add(Rows.edit(1, NAMES, names(1, 0, 200)));
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.toList()) {
          assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
              .as(file.toString())
              .endsWith("------");
        }
      }
    }
  }

  @Test
  void derivedTablesNeverReachTheDisk() throws IOException {
    try (FolderStore store = openWithNames(1)) {
      byte[] log = Files.readAllBytes(Stores.files(folder, "log").get(0));
      Stores.commit(
          store,
          commit -> {
            commit.createDerivedTable(2, NAMES);
            commit.apply(Rows.edit(2, NAMES, names(1, 0, 500)));
          });
      store.checkpoint();
      assertThat(Stores.files(folder, "log").get(0)).hasBinaryContent(log);
      assertThat(Stores.files(folder, "chunks")).hasSize(1);
    }
    try (FolderStore store = FolderStore.open(folder)) {
      assertThat(store.snapshot().table(2)).isNull();
    }
  }

  @Test
  void aCheckpointWritesOnlyWhatChanged() throws IOException {
    try (FolderStore store = openWithNames(640)) {
      store.checkpoint();
      List<Object> before = chunkFileKeys();
      Stores.commit(store, commit -> commit.apply(Rows.edit(1, NAMES, "+1 5|five", "-1 300|NULL")));
      store.checkpoint();
      assertThat(chunkFileKeys()).containsAll(before).hasSize(before.size() + 1);
    }
  }

  @Test
  void filesGoOnceObsoleteAndOldSnapshotsStillRead() throws IOException {
    try (FolderStore store = openWithNames(640)) {
      store.checkpoint();
      Snapshot old = store.snapshot();
      Stores.commit(store, commit -> commit.apply(Rows.edit(1, NAMES, names(-1, 10, 630))));
      store.checkpoint();
      assertThat(Stores.files(folder, "chunks")).hasSize(1);
      assertThat(Stores.files(folder, "log")).hasSize(1);
      assertThat(Rows.changes(old.table(1), store.snapshot().table(1)))
          .isEqualTo(names(-1, 10, 630));

      Stores.commit(store, commit -> commit.dropTable(1));
      await().until(() -> Stores.files(folder, "chunks").isEmpty());
      assertThat(Rows.scan(old.table(1))).isEqualTo(names(1, 0, 640));
    }
  }

  @Test
  void endlessUpdatesTakeBoundedSpace() throws IOException {
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      Stores.commit(store, commit -> commit.createTable(1, NAMES));
      for (int round = 0; round < 200; round++) {
        Edit update = Rows.edit(1, NAMES, names(1, round % 7, 50 + round % 11));
        Stores.commit(store, commit -> commit.apply(update));
      }
    }
    assertThat(Stores.files(folder, "log")).hasSizeLessThanOrEqualTo(4);
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      store.checkpoint();
      assertThat(Stores.files(folder, "chunks")).hasSizeLessThanOrEqualTo(4);
    }
  }

  @Test
  void aFailedCheckpointStopsWritesButNotReads() throws IOException {
    Path obstacle = folder.resolve("checkpoint");
    try (FolderStore store = openWithNames(10)) {
      Files.createDirectory(obstacle);
      assertFails(store::checkpoint, SqlState.IO_ERROR, "could not write to " + folder);
      assertFails(store::begin, SqlState.IO_ERROR, "could not write to " + folder);
      assertThat(store.snapshot().table(1).rowCount()).isEqualTo(10);
    }
    Files.delete(obstacle);
    try (FolderStore store = FolderStore.open(folder)) {
      assertThat(Rows.scan(store.snapshot().table(1))).isEqualTo(names(1, 0, 10));
    }
  }

  @Test
  void aFullDiskIsNamed() {
    assertFails(
        () -> {
          throw Disk.failure("write", new IOException("No space left on device"));
        },
        SqlState.DISK_FULL,
        "could not write: No space left on device");
  }

  @Test
  void aClosedStoreSaysSo() {
    FolderStore store = openWithNames(1);
    store.close();
    store.close();
    assertFails(store::begin, SqlState.ADMIN_SHUTDOWN, "is closed");
    assertFails(store::checkpoint, SqlState.ADMIN_SHUTDOWN, "is closed");
  }

  private FolderStore openWithNames(int rows) {
    FolderStore store = FolderStore.open(folder, Stores.MANUAL);
    Stores.commit(
        store,
        commit -> {
          commit.createTable(1, NAMES);
          commit.apply(Rows.edit(1, NAMES, names(1, 0, rows)));
        });
    return store;
  }

  /** A file that is written again gets a new key. */
  private List<Object> chunkFileKeys() throws IOException {
    List<Object> keys = new ArrayList<>();
    for (Path file : Stores.files(folder, "chunks")) {
      keys.add(Files.getAttribute(file, "fileKey"));
    }
    return keys;
  }
}
