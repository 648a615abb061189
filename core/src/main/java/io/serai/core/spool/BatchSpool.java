package io.serai.core.spool;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.memory.Scratch;
import io.serai.core.type.Type;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Batches that wait to be read, each with a number as its label. The latest megabyte is in memory,
 * and the rest in a file in {@link Scratch} space. It serves one thread at a time.
 */
public final class BatchSpool implements AutoCloseable {
  private static final int MEMORY_BYTES = 1 << 20;

  /** The label, and the length of what follows. */
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

  private final List<Type> types;
  private Heap tail = new Heap();
  private long bytesInFile;

  /** Not a channel, which any reader's interrupt would close for all. */
  private @Nullable RandomAccessFile file;

  public BatchSpool(List<Type> types) {
    this.types = types;
  }

  /** The offset that the next batch will have. */
  public long size() {
    return bytesInFile + tail.size();
  }

  public void append(long label, Batch batch) {
    if (tail.size() >= MEMORY_BYTES) {
      writeTail();
    }
    // A lent batch may borrow heaps that hold far more than its own values.
    Batch rows = Arrays.stream(batch.columns()).anyMatch(Column::usesHeap) ? batch.copy() : batch;
    int length = BatchBytes.size(rows);
    int start = tail.allocate(HEADER_BYTES + length);
    BatchBytes.write(
        rows,
        ByteBuffer.wrap(tail.bytes(), start, HEADER_BYTES + length).putLong(label).putInt(length));
  }

  public long label(long offset) {
    return bytes(offset, HEADER_BYTES).getLong();
  }

  /** The offset of the batch that follows the one at this offset. */
  public long next(long offset) {
    return offset + HEADER_BYTES + length(offset);
  }

  /** The batch at an offset, for the caller to keep. */
  public Batch read(long offset) {
    return BatchBytes.read(bytes(offset + HEADER_BYTES, length(offset)), types);
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private int length(long offset) {
    return bytes(offset + Long.BYTES, Integer.BYTES).getInt();
  }

  /** A batch lies wholly in the file or wholly in memory. */
  private ByteBuffer bytes(long offset, int length) {
    if (file == null || offset >= bytesInFile) {
      return ByteBuffer.wrap(tail.bytes(), (int) (offset - bytesInFile), length);
    }
    try {
      byte[] bytes = new byte[length];
      file.seek(offset);
      file.readFully(bytes);
      return ByteBuffer.wrap(bytes);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** Moves what is in memory to the file, as is worth doing once no more will be appended. */
  public void spill() {
    writeTail();
    tail = new Heap();
  }

  private void writeTail() {
    Scratch.requireDisk(tail.size());
    try {
      if (file == null) {
        file = Scratch.newFile();
      }
      file.seek(bytesInFile);
      file.write(tail.bytes(), 0, tail.size());
      bytesInFile += tail.size();
      tail = tail.size() > 2 * MEMORY_BYTES ? new Heap() : tail;
      tail.truncate(0);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private static SeraiException failed(IOException cause) {
    return SqlState.IO_ERROR
        .error("could not keep rows in a temporary file: " + cause.getMessage())
        .hint("Check the disk of the data folder, and free some space on it.")
        .causedBy(cause);
  }
}
