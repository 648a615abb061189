package io.serai.storage.folder;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** The numbered directories by which the writers of a folder take over from each other. */
final class Epochs {
  private static final Pattern NAME = Pattern.compile("[1-9]\\d{0,17}");
  private static final int REMOVAL_ATTEMPTS = 500;
  private static final Duration REMOVAL_PAUSE = Duration.ofMillis(10);

  private final Path folder;
  private final Path directory;

  Epochs(Path folder) {
    this.folder = folder;
    this.directory = folder.resolve("epochs");
  }

  /**
   * Becomes the writer. Once this returns, no earlier one can make, replace or delete a file.
   *
   * @param isAlone whether the caller's lock keeps all rivals out
   * @param confirm throws if the caller should no longer try
   */
  WorkDirectory claim(boolean isAlone, Runnable confirm) throws IOException {
    Disk.createDirectory(directory);
    List<Long> earlier = numbers();
    long epoch = earlier.stream().reduce(0L, Math::max) + 1;
    if (isAlone) {
      // Their files may have filled the disk, and a new directory needs room.
      for (long other : earlier) {
        remove(other);
      }
    }
    // After the number is chosen: whoever sleeps from here on finds it taken, and deposes nobody.
    confirm.run();
    // A number can be made again after its removal, but this name cannot.
    Path work = directoryOf(epoch).resolve(UUID.randomUUID().toString());
    try {
      Disk.createNewDirectory(directoryOf(epoch));
      Disk.createNewDirectory(work);
    } catch (FileAlreadyExistsException | NoSuchFileException overtaken) {
      throw WorkDirectory.deposed(folder).causedBy(overtaken);
    }
    // Of two that claim at once, the lower sees the higher here, or the higher sees the lower.
    List<Long> claimed = numbers();
    if (claimed.stream().anyMatch(other -> other > epoch)) {
      remove(epoch);
      throw WorkDirectory.deposed(folder);
    }
    for (long other : claimed) {
      if (other < epoch) {
        remove(other);
      }
    }
    return new WorkDirectory(folder, work, epoch);
  }

  /** Its writer may still be making files in it. */
  private void remove(long epoch) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        Disk.deleteTree(directoryOf(epoch));
        return;
      } catch (IOException e) {
        if (attempt == REMOVAL_ATTEMPTS) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(REMOVAL_PAUSE);
      }
    }
  }

  private Path directoryOf(long epoch) {
    return directory.resolve(Long.toString(epoch));
  }

  private List<Long> numbers() throws IOException {
    return Disk.list(directory).stream()
        .map(path -> path.getFileName().toString())
        .filter(NAME.asMatchPredicate())
        .map(Long::valueOf)
        .toList();
  }
}
