package io.serai.storage.folder;

import static java.nio.file.StandardOpenOption.READ;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** File operations that are durable and private to the owner, and the errors that they end in. */
public final class Disk {
  /** The JDK copies each transfer through a native buffer of its size, and keeps that buffer. */
  private static final int MAX_TRANSFER = 1 << 20;

  private Disk() {}

  public static FileChannel open(Path file, OpenOption... options) throws IOException {
    return FileChannel.open(file, Set.of(options), permissions(file, "rw-------"));
  }

  /** Makes the names in a directory durable. */
  public static void syncDirectory(Path directory) throws IOException {
    // Windows cannot open a directory, and journals its entries by itself.
    if (isPosix(directory)) {
      try (FileChannel channel = FileChannel.open(directory, READ)) {
        channel.force(true);
      }
    }
  }

  public static void write(FileChannel channel, ByteBuffer bytes, long at) throws IOException {
    for (int done = 0; done < bytes.remaining(); ) {
      int length = Math.min(MAX_TRANSFER, bytes.remaining() - done);
      done += channel.write(bytes.slice(bytes.position() + done, length), at + done);
    }
  }

  public static ByteBuffer read(FileChannel channel, long at, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    for (int done = 0; done < length; ) {
      int read = channel.read(bytes.slice(done, Math.min(MAX_TRANSFER, length - done)), at + done);
      if (read < 0) {
        throw new EOFException("the file ends at byte " + (at + done));
      }
      done += read;
    }
    return bytes;
  }

  public static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * What to tell the user about a failed operation.
   *
   * @param action such as "write the log in /data"
   */
  public static SeraiException failure(String action, IOException cause) {
    String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    String message = "could not " + action + ": " + reason;
    SeraiException error;
    if (reason.contains("No space left") || reason.contains("quota exceeded")) {
      error = SqlState.DISK_FULL.error(message).hint("Free some disk space, then start again.");
    } else if (cause instanceof AccessDeniedException) {
      error =
          SqlState.INSUFFICIENT_PRIVILEGE
              .error(message + ": permission denied")
              .hint("Run Serai as the user who owns the folder.");
    } else {
      error = SqlState.IO_ERROR.error(message).hint("Check the disk, then start again.");
    }
    return error.causedBy(cause);
  }

  /**
   * The error for a file that does not hold what was written to it.
   *
   * @param fault such as "is missing"
   */
  public static SeraiException damaged(Path file, String fault) {
    return SqlState.DATA_CORRUPTED
        .error("the warehouse is damaged: " + file + " " + fault)
        .hint("Restore the whole folder from a backup, or load the sources into a new folder.");
  }

  public static void createDirectory(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory, permissions(directory, "rwx------"));
      syncDirectory(directory.toAbsolutePath().resolve(".."));
    }
  }

  /** Fails if it exists, or its parent does not. */
  static void createNewDirectory(Path directory) throws IOException {
    Files.createDirectory(directory, permissions(directory, "rwx------"));
  }

  /** Deletes a file or a directory, which others may be deleting too. It follows no link. */
  static void deleteTree(Path path) throws IOException {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        for (Path entry : list(path)) {
          deleteTree(entry);
        }
      }
      Files.delete(path);
    } catch (NoSuchFileException gone) {
      // That is what was wanted.
    }
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static FileAttribute<?>[] permissions(Path path, String mode) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
