package io.serai.modeling.storage;

import com.google.common.collect.Maps;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The sizes of the files in a data folder. Each can be claimed once. */
final class FolderFiles {
  private final Path folder;
  private final Map<Path, Long> unclaimed = new HashMap<>();

  FolderFiles(Path folder) {
    try {
      this.folder = folder.toRealPath();
      Files.walkFileTree(
          this.folder,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              unclaimed.put(file, attributes.size());
              return FileVisitResult.CONTINUE;
            }

            /** Checkpoints delete files meanwhile, and a mount's lost+found is closed to us. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw Disk.failure("measure " + folder, e);
    }
  }

  long claimChunk(long serial) {
    return Objects.requireNonNullElse(
        unclaimed.remove(NumberedFiles.file(folder.resolve("chunks"), serial)), 0L);
  }

  /** Claims what is left of a file or a folder, by its path in the data folder. */
  long claim(String path) {
    Path root = folder.resolve(path);
    Map<Path, Long> below = Maps.filterKeys(unclaimed, file -> file.startsWith(root));
    long bytes = below.values().stream().mapToLong(Long::longValue).sum();
    below.clear();
    return bytes;
  }
}
