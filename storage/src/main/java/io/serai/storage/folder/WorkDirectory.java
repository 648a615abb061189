package io.serai.storage.folder;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.fence.FolderWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A writer's only way to change its folder. Each file is made here and renamed into place, and is
 * deleted by being renamed to here. So once a successor has removed this directory, the file system
 * refuses whatever the writer does next, however long ago it last checked.
 */
public final class WorkDirectory implements FolderWriter, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkDirectory.class);

  private final Path folder;
  private final Path path;
  private final long epoch;
  private final AtomicLong names = new AtomicLong();

  /** Writes a new file. */
  public interface Contents {
    void writeTo(FileChannel file) throws IOException;
  }

  WorkDirectory(Path folder, Path path, long epoch) {
    this.folder = folder;
    this.path = path;
    this.epoch = epoch;
  }

  /** The number that the writer has claimed. */
  public long epoch() {
    return epoch;
  }

  /**
   * A place for files that mean nothing to the next writer, which removes it. It lies beside this
   * directory, so that a library that makes missing parents cannot bring a deposed writer back.
   */
  public Path temporary(String name) {
    return path.resolveSibling(name);
  }

  /** A name in this directory that nothing has had. */
  public Path newName() {
    return path.resolve(Long.toString(names.incrementAndGet()));
  }

  /** Whether no successor can have read the folder yet. */
  public boolean isCurrent() {
    return Files.isDirectory(path);
  }

  /** Throws unless {@link #isCurrent}. */
  public void check() {
    if (!isCurrent()) {
      throw deposed(folder);
    }
  }

  /** Fails now, and not at the first file, if a directory lies on another file system. */
  void requireReach(Path directory) throws IOException {
    try {
      // The two file systems are compared before the name is sought.
      delete(directory.resolve("no such file"));
    } catch (AtomicMoveNotSupportedException e) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error(directory + " lies on another file system than " + folder)
          .hint("Replace that link or mount with a plain directory that holds its files.")
          .causedBy(e);
    }
  }

  @Override
  public void replace(Path file, ByteBuffer contents) throws IOException {
    put(file, contents);
    Disk.syncDirectory(requireNonNull(file.toAbsolutePath().getParent()));
  }

  /** As {@link #replace}, but the name is durable only once its directory has been synced. */
  public void put(Path file, ByteBuffer contents) throws IOException {
    install(file, channel -> Disk.write(channel, contents, 0)).close();
  }

  /** As {@link #put}, but leaves the file open. By then, its name may be a successor's. */
  public FileChannel install(Path file, Contents contents) throws IOException {
    Path unfinished = newName();
    try {
      FileChannel channel = Disk.open(unfinished, CREATE_NEW, READ, WRITE);
      try {
        contents.writeTo(channel);
        channel.force(true);
        Files.move(unfinished, file, ATOMIC_MOVE);
        return channel;
      } catch (IOException | RuntimeException e) {
        channel.close();
        if (!Files.deleteIfExists(unfinished)) {
          // A successor has taken the file, and is about to take the directory.
          throw deposed(folder).causedBy(e);
        }
        throw e;
      }
    } catch (IOException e) {
      check();
      throw e;
    }
  }

  @Override
  public void delete(Path file) throws IOException {
    Path doomed = newName();
    try {
      Files.move(file, doomed, ATOMIC_MOVE);
      Disk.deleteTree(doomed);
    } catch (NoSuchFileException e) {
      check();
    }
  }

  /** Ends the writer's term. The directory of its epoch stays, as the record of that number. */
  @Override
  public void close() {
    try {
      Disk.deleteTree(path);
    } catch (IOException e) {
      LOG.debug("leaving {} for the next writer to remove", path, e);
    }
  }

  /** The error for a writer that has, or may have, a successor. */
  public static SeraiException deposed(Path folder) {
    return SqlState.ADMIN_SHUTDOWN
        .error("this server no longer leads the warehouse in " + folder)
        .hint("Connect again. A commit that was under way may or may not have taken effect.");
  }
}
