package io.serai.warehouse.upload;

import io.serai.core.memory.Scratch;
import io.serai.core.source.Upload;
import io.serai.warehouse.engine.Cancellation;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Keeps a client's file in a temporary one, so that any thread can read it, several times. */
final class Spool implements Upload, Closeable {
  private static final int PIECE_BYTES = 1 << 18;

  private final String name;
  private final Cancellation cancellation;
  private final FileChannel file;
  private long size;
  private volatile @Nullable RuntimeException failure;

  Spool(String name, Cancellation cancellation) throws IOException {
    this.name = name;
    this.cancellation = cancellation;
    this.file = Scratch.newFile().getChannel();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public InputStream open() {
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        if (available() == 0) {
          return -1;
        }
        int count = file.read(ByteBuffer.wrap(target, offset, length), position);
        position += count;
        return count;
      }

      /** Gzip asks this to learn whether another member follows. */
      @Override
      public int available() throws IOException {
        checkCancellation();
        return (int) Math.min(size - position, Integer.MAX_VALUE);
      }
    };
  }

  /** Takes all of the file, on the one thread that may read the client's connection. */
  void fill(InputStream client) throws IOException {
    OutputStream out = Channels.newOutputStream(file);
    byte[] piece = new byte[PIECE_BYTES];
    int count;
    do {
      count = client.readNBytes(piece, 0, piece.length);
      Scratch.requireDisk(count);
      out.write(piece, 0, count);
      size += count;
    } while (count == piece.length);
  }

  /** Throws what has ended the statement, which reached the reader only as a failure to read. */
  void rethrow() {
    RuntimeException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void checkCancellation() throws IOException {
    try {
      cancellation.check();
    } catch (RuntimeException ended) {
      failure = ended;
      throw new IOException(ended);
    }
  }
}
