package io.serai.storage.log;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The segments in which the log may end, taken over from the writer before: the last that is not
 * empty, and any empty one that a rotation has made after it.
 */
public final class OpenSegments implements Closeable {
  private final Map<Long, FileChannel> channels = new HashMap<>();

  /**
   * Opens them, before the log is read.
   *
   * @param seal whether the writer before may still be alive. Each is then replaced with a copy, so
   *     that whatever it writes or cuts off later reaches a file without a name.
   */
  public void takeOver(NumberedFiles segments, boolean seal) throws IOException {
    for (long segment : Lists.reverse(segments.numbers())) {
      Path file = segments.file(segment);
      boolean isEmpty = Files.size(file) == 0;
      channels.put(
          segment,
          seal ? segments.work().install(file, copy -> copy(file, copy)) : Disk.open(file, WRITE));
      if (!isEmpty) {
        break;
      }
    }
    if (seal) {
      // Chunks go on the copy's word, so no power cut may bring a longer original back.
      Disk.syncDirectory(segments.directory());
    }
  }

  /** Hands one over to the caller, who closes it. */
  @Nullable FileChannel take(long segment) {
    return channels.remove(segment);
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      channels.values().forEach(closer::register);
      channels.clear();
    }
  }

  /** The file may grow or shrink meanwhile, but only by a commit that nobody has confirmed. */
  private static void copy(Path file, FileChannel copy) throws IOException {
    try (FileChannel original = Disk.open(file, READ)) {
      long size = original.size();
      for (long at = 0, moved = 1; at < size && moved > 0; at += moved) {
        moved = original.transferTo(at, size - at, copy);
      }
    }
  }
}
