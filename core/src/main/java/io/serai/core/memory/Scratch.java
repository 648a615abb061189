package io.serai.core.memory;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Memory past the budget: mapped files that have no name. The operating system keeps the pages in
 * use in its cache and the rest on disk, and nothing is left after a crash.
 *
 * <p>Nothing is freed by hand, so nothing can be used after that. A file goes when the garbage
 * collector finds all that was cut from it unreachable. Any thread may allocate.
 */
public final class Scratch {
  static final Cleaner CLEANER = Cleaner.create();

  /**
   * Small blocks share a file, since a process may have only some 65,000 mappings. But one block
   * that lives long keeps all of its file, so files are small while there are few.
   */
  private static final int FEW_FILES = 1024;

  private static final int LEAST_SHARED_BYTES = 1 << 20;
  private static final int MOST_SHARED_BYTES = 16 << 20;

  /** A collection costs more in a larger heap, so it must free more. */
  private static final long FIRST_COLLECTION_BYTES = HeapShares.part(8, 1 << 30);

  /** What is left to the log, since a commit that fails stops all. */
  private static final long SPARE_DISK_BYTES = 256 << 20;

  private static final int SPARE_DISK_SHARE = 20;

  private static final Deque<Path> DIRECTORIES = new ConcurrentLinkedDeque<>();
  private static final AtomicLong BYTES = new AtomicLong();

  /** The least that was mapped at any time since the last collection that was asked for. */
  private static final AtomicLong LOW_WATER = new AtomicLong();

  private static ByteBuffer shared = ByteBuffer.allocate(0);

  private Scratch() {}

  /**
   * Puts new files in a directory, instead of the system's temporary one, which may be in memory.
   *
   * @return what ends that
   */
  public static Runnable useDirectory(Path directory) {
    DIRECTORIES.addLast(directory);
    return () -> DIRECTORIES.remove(directory);
  }

  /** Where new files go. */
  public static Path directory() {
    Path chosen = DIRECTORIES.peekLast();
    return chosen == null ? Path.of(System.getProperty("java.io.tmpdir")) : chosen;
  }

  /** The size of all mapped files, whether or not they are still needed. */
  public static long bytes() {
    return BYTES.get();
  }

  /** For whoever can fail alone: raises SQLSTATE 53100 unless the disk has so much to spare. */
  public static void requireDisk(long more) {
    File disk = directory().toFile();
    long spare = Math.min(SPARE_DISK_BYTES, disk.getTotalSpace() / SPARE_DISK_SHARE);
    if (disk.getUsableSpace() < more + spare) {
      throw ScratchFile.refusal("the disk is nearly full");
    }
  }

  public static Longs longs(int length) {
    return Longs.mapped(allocate(Math.multiplyExact(length, Long.BYTES)).asLongBuffer());
  }

  /** Zeros, in little-endian order. It raises SQLSTATE 53100 if the disk has no room for them. */
  public static ByteBuffer allocate(int bytes) {
    int fileBytes =
        (int) Math.max(LEAST_SHARED_BYTES, Math.min(MOST_SHARED_BYTES, BYTES.get() / FEW_FILES));
    return (bytes < fileBytes / 2 ? cut(bytes, fileBytes) : map(bytes))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Counts the mapping of a file that has no name any more, until it is unreachable. */
  public static void adopt(ByteBuffer mapped) {
    collectIfDoubled();
    int bytes = mapped.capacity();
    BYTES.addAndGet(bytes);
    CLEANER.register(mapped, () -> LOW_WATER.accumulateAndGet(BYTES.addAndGet(-bytes), Math::min));
  }

  public static ByteBuffer copyOf(ByteBuffer bytes) {
    return allocate(bytes.remaining()).put(bytes).flip();
  }

  /** An empty file that only its owner could ever open, and that goes when it is closed. */
  public static RandomAccessFile newFile() throws IOException {
    Path path = Files.createTempFile(directory(), "scratch", null);
    try {
      return new RandomAccessFile(path.toFile(), "rw");
    } finally {
      Files.delete(path);
    }
  }

  private static synchronized ByteBuffer cut(int bytes, int fileBytes) {
    int aligned = (bytes + Long.BYTES - 1) & -Long.BYTES;
    if (shared.remaining() < aligned) {
      shared = map(fileBytes);
    }
    ByteBuffer block = shared.slice(shared.position(), bytes);
    shared.position(shared.position() + aligned);
    return block;
  }

  private static ByteBuffer map(int bytes) {
    try (ScratchFile file = new ScratchFile()) {
      ByteBuffer mapped = file.extend(bytes);
      adopt(mapped);
      return mapped;
    }
  }

  /** Mapped files put no pressure on the heap, so unreachable ones could fill the disk. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
  private static void collectIfDoubled() {
    long mapped = BYTES.get();
    if (mapped > 2 * LOW_WATER.get() + FIRST_COLLECTION_BYTES) {
      LOW_WATER.set(mapped);
      CompletableFuture.runAsync(System::gc);
    }
  }
}
