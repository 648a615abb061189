package io.serai.server.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Messages for a client, framed and end to end. */
final class MessageBuffer {
  /** Enough to make system calls rare, and little enough to stay in the cache. */
  private static final int FULL_BYTES = 64 << 10;

  private static final int NONE = -1;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Heap heap = new Heap();
  private int unfinished = NONE;

  /** Starts a message, in place of any that a failure left unfinished. */
  MessageBuffer begin(char type) {
    if (unfinished != NONE) {
      heap.truncate(unfinished);
    }
    unfinished = heap.size();
    return character(type).integer(0);
  }

  void end() {
    setInteger(unfinished + 1, heap.size() - unfinished - 1);
    unfinished = NONE;
  }

  MessageBuffer character(int value) {
    int at = heap.allocate(1);
    heap.bytes()[at] = (byte) value;
    return this;
  }

  MessageBuffer smallInteger(int value) {
    return character(value >> 8).character(value);
  }

  MessageBuffer integer(int value) {
    setInteger(heap.allocate(Integer.BYTES), value);
    return this;
  }

  /** Appends a string and the zero byte that ends it, which the string therefore cannot hold. */
  MessageBuffer string(String text) {
    return text(text.replace("\0", "\\0")).character(0);
  }

  MessageBuffer text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return bytes(new Heap(bytes, bytes.length));
  }

  MessageBuffer bytes(Heap source) {
    heap.append(source.bytes(), 0, source.size());
    return this;
  }

  void setInteger(int at, int value) {
    INT.set(heap.bytes(), at, value);
  }

  Heap heap() {
    return heap;
  }

  boolean isFull() {
    return heap.size() >= FULL_BYTES;
  }

  /** Empties the buffer, and gives back the memory that a very long message took. */
  void clear() {
    if (heap.bytes().length > 4 * FULL_BYTES) {
      heap = new Heap();
    }
    heap.truncate(0);
  }
}
