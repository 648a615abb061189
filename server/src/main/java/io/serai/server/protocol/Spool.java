package io.serai.server.protocol;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Messages that a client has yet to ask for: all are added, then all are taken. What does not fit
 * one buffer waits in a temporary file.
 */
final class Spool implements AutoCloseable {
  private final MessageBuffer tail = new MessageBuffer();
  private @Nullable FileChannel file;
  private @Nullable DataInputStream reader;
  private long count;

  /** The buffer to which the caller must add exactly one message. */
  MessageBuffer add() {
    if (tail.isFull()) {
      spill();
    }
    count++;
    return tail;
  }

  boolean isEmpty() {
    return count == 0;
  }

  void moveNext(MessageBuffer out) {
    try {
      if (reader == null) {
        reader = new DataInputStream(contents());
      }
      Heap heap = out.begin((char) reader.readByte()).heap();
      int length = reader.readInt() - Integer.BYTES;
      int at = heap.allocate(length);
      reader.readFully(heap.bytes(), at, length);
      out.end();
      count--;
    } catch (IOException e) {
      throw failed(e);
    }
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

  private void spill() {
    try {
      if (file == null) {
        file = FileChannel.open(Files.createTempFile("serai", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      Channels.newOutputStream(file).write(tail.heap().bytes(), 0, tail.heap().size());
      tail.clear();
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private InputStream contents() throws IOException {
    InputStream last = new ByteArrayInputStream(tail.heap().bytes(), 0, tail.heap().size());
    return file == null
        ? last
        : new BufferedInputStream(
            new SequenceInputStream(Channels.newInputStream(file.position(0)), last));
  }

  private static SeraiException failed(IOException cause) {
    return SqlState.IO_ERROR
        .error("could not keep a cursor's rows in a temporary file: " + cause.getMessage())
        .hint("Read the cursor to its end before the next statement, or free java.io.tmpdir.")
        .causedBy(cause);
  }
}
