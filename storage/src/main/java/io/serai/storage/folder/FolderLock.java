package io.serai.storage.folder;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The claim of one process to a folder. The operating system ends it when the process dies. */
final class FolderLock implements Closeable {
  static final String FILE = "lock";

  /** Closing any channel to a file drops the process's lock on it, so a second is never opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  /** Beyond the process id in the file, which other processes must be able to read. */
  private static final long LOCKED_BYTE = 64;

  private final Path folder;
  private final FileChannel channel;

  private FolderLock(Path folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  static FolderLock acquire(Path path) throws IOException {
    Path folder = path.toRealPath();
    if (!HELD.add(folder)) {
      throw inUse(folder, "this process");
    }
    FolderLock lock;
    try {
      lock = new FolderLock(folder, Disk.open(folder.resolve(FILE), CREATE, READ, WRITE));
    } catch (IOException e) {
      HELD.remove(folder);
      throw e;
    }
    try {
      lock.claim();
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD.remove(folder);
    }
  }

  private void claim() throws IOException {
    if (channel.tryLock(LOCKED_BYTE, 1, false) == null) {
      int length = (int) Math.min(channel.size(), LOCKED_BYTE);
      String holder = US_ASCII.decode(Disk.read(channel, 0, length)).toString().strip();
      throw inUse(folder, holder.isEmpty() ? "another process" : "process " + holder);
    }
    Disk.write(channel.truncate(0), US_ASCII.encode(ProcessHandle.current().pid() + "\n"), 0);
  }

  private static SeraiException inUse(Path folder, String holder) {
    return SqlState.OBJECT_IN_USE
        .error("the folder " + folder + " is in use by " + holder)
        .hint("Stop the warehouse that has it open, or choose another folder.");
  }
}
