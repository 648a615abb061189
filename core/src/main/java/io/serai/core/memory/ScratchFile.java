package io.serai.core.memory;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A nameless file in {@link Scratch} space, mapped piece by piece. It serves one thread at a time.
 */
public final class ScratchFile implements AutoCloseable {
  private static final byte[] ZEROS = new byte[1 << 18];

  private final RandomAccessFile file;
  private long size;

  /** It raises SQLSTATE 53100 if the file cannot be made. */
  public ScratchFile() {
    try {
      this.file = Scratch.newFile();
    } catch (IOException e) {
      throw refusal(e.getMessage()).causedBy(e);
    }
  }

  /** The error for a disk that takes no more. */
  public static SeraiException refusal(@Nullable String reason) {
    return SqlState.DISK_FULL
        .error("could not move data from memory to disk: " + reason)
        .hint("Free some space on the disk of the data folder, or raise --memory.");
  }

  /** Appends zeros, in little-endian order. It raises 53100 if the disk has no room for them. */
  public ByteBuffer extend(int bytes) {
    // An interrupt would close the channel. It stays set for whoever it was meant for.
    boolean interrupted = Thread.interrupted();
    try {
      // A write to a hole in a mapped file would find a full disk by a fault, not by an error.
      file.seek(size);
      for (int left = bytes; left > 0; left -= ZEROS.length) {
        file.write(ZEROS, 0, Math.min(left, ZEROS.length));
      }
      ByteBuffer mapped = file.getChannel().map(FileChannel.MapMode.READ_WRITE, size, bytes);
      size += bytes;
      return mapped.order(ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw refusal(e.getMessage()).causedBy(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Closes the file and gives its disk back at once. Nothing that it has mapped may be used again.
   */
  public void discard() {
    try (file) {
      file.setLength(0);
    } catch (IOException expected) {
      // It is closed all the same, and goes with its mappings.
    }
  }

  /** Leaves the disk to be given back once all that it has mapped is unreachable. */
  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw refusal(e.getMessage()).causedBy(e);
    }
  }
}
