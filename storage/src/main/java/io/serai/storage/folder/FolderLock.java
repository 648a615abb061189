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
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The claim to a folder of a single node, or of one of a cluster's members, which share theirs. The
 * operating system ends it when the process dies.
 */
final class FolderLock implements Closeable {
  private static final String FILE = "lock";

  /** What the file holds in place of a process id. */
  private static final String CLUSTER = "cluster";

  /** Closing any channel to a file drops the process's lock on it, so a second is never opened. */
  private static final Map<Path, Held> HELD = new HashMap<>();

  /** Beyond the process id in the file, which other processes must be able to read. */
  private static final long LOCKED_BYTE = 64;

  private final Path folder;
  private final Held held;

  private record Held(FileChannel channel, boolean isShared, Set<FolderLock> holders) {}

  private FolderLock(Path folder, Held held) {
    this.folder = folder;
    this.held = held;
  }

  static FolderLock acquire(Path path, boolean shared) throws IOException {
    Path folder = path.toRealPath();
    synchronized (HELD) {
      Held held = HELD.get(folder);
      if (held == null) {
        held = new Held(lock(folder, shared), shared, new HashSet<>());
        HELD.put(folder, held);
      } else if (!held.isShared) {
        throw inUse(folder, "this process");
      } else if (!shared) {
        throw inUseByCluster(folder);
      }
      FolderLock lock = new FolderLock(folder, held);
      held.holders.add(lock);
      return lock;
    }
  }

  boolean isShared() {
    return held.isShared;
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      if (held.holders.remove(this) && held.holders.isEmpty()) {
        HELD.remove(folder);
        held.channel.close();
      }
    }
  }

  private static FileChannel lock(Path folder, boolean shared) throws IOException {
    FileChannel channel = Disk.open(folder.resolve(FILE), CREATE, READ, WRITE);
    try {
      if (channel.tryLock(LOCKED_BYTE, 1, shared) == null) {
        int length = (int) Math.min(channel.size(), LOCKED_BYTE);
        String holder = US_ASCII.decode(Disk.read(channel, 0, length)).toString().strip();
        throw holder.equals(CLUSTER)
            ? inUseByCluster(folder)
            : inUse(folder, holder.isEmpty() ? "another process" : "process " + holder);
      }
      String line = (shared ? CLUSTER : Long.toString(ProcessHandle.current().pid())) + "\n";
      Disk.write(channel, US_ASCII.encode(line), 0);
      return channel.truncate(line.length());
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private static SeraiException inUseByCluster(Path folder) {
    return inUse(folder, "a cluster")
        .hint("Start this server as one of its members, or stop them all first.");
  }

  private static SeraiException inUse(Path folder, String holder) {
    return SqlState.OBJECT_IN_USE
        .error("the folder " + folder + " is in use by " + holder)
        .hint("Stop the warehouse that has it open, or choose another folder.");
  }
}
