package io.serai.storage;

import io.serai.core.memory.Scratch;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.Folder;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A member's hold on the folder of its cluster. It keeps single nodes out, and other members not.
 */
public final class SharedFolder implements AutoCloseable {
  private final Folder folder;
  private final Runnable endScratch;

  private SharedFolder(Folder folder) {
    this.folder = folder;
    this.endScratch = Scratch.useDirectory(folder.staging());
  }

  /**
   * Joins the warehouse in a folder, or makes one if the folder is empty or does not exist.
   *
   * @throws io.serai.core.error.SeraiException if a single node has the folder open, or it is of a
   *     newer format, or not a warehouse
   */
  public static SharedFolder join(Path path) {
    try {
      return new SharedFolder(Folder.share(path));
    } catch (IOException e) {
      throw Disk.failure("open the warehouse in " + path, e);
    }
  }

  public Path path() {
    return folder.path();
  }

  /**
   * Deposes the folder's writer, if it has one, and recovers all that it had confirmed. The caller
   * closes the store.
   *
   * @param backing is confirmed before the claim, after each commit and in {@link Store#confirm},
   *     and renewed before each commit to the log. If it throws in a commit, the store is deposed
   *     for good.
   * @throws io.serai.core.error.SeraiException with SQLSTATE 57P01, if another overtakes this one
   */
  public FolderStore lead(Backing backing) {
    return lead(backing, Limits.DEFAULT);
  }

  FolderStore lead(Backing backing, Limits limits) {
    return FolderStore.lead(folder, backing, limits);
  }

  @Override
  public void close() {
    endScratch.run();
    try {
      folder.close();
    } catch (IOException e) {
      throw Disk.failure("close the warehouse in " + path(), e);
    }
  }
}
