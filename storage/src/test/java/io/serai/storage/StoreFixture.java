package io.serai.storage;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A new store for each test, which checkpoints only when told to. A test may open it again. */
abstract class StoreFixture {
  @TempDir Path folder;
  FolderStore store;

  @BeforeEach
  void open() {
    store = FolderStore.open(folder, Stores.MANUAL);
  }

  @AfterEach
  void close() {
    store.close();
  }
}
