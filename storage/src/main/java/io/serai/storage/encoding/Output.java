package io.serai.storage.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A growing buffer of little-endian numbers and bytes. {@link Input} reads them back. */
public final class Output {
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Heap heap = new Heap();

  public int size() {
    return heap.size();
  }

  public void truncate(int size) {
    heap.truncate(size);
  }

  /** Makes room for bytes that the caller fills in, and returns their offset. */
  public int reserve(int length) {
    return heap.allocate(length);
  }

  public void putByte(int value) {
    int at = reserve(1);
    heap.bytes()[at] = (byte) value;
  }

  public void putInt(int value) {
    setInt(reserve(Integer.BYTES), value);
  }

  public void putLong(long value) {
    setLong(reserve(Long.BYTES), value);
  }

  /** Writes the length, then the bytes. */
  public void putBytes(byte[] bytes) {
    putInt(bytes.length);
    put(bytes, 0, bytes.length);
  }

  public void putString(String text) {
    putBytes(text.getBytes(UTF_8));
  }

  public void put(Output other) {
    put(other.array(), 0, other.size());
  }

  /** Copies a buffer's remaining bytes, and leaves its position alone. */
  public void put(ByteBuffer bytes) {
    int at = reserve(bytes.remaining());
    bytes.get(bytes.position(), heap.bytes(), at, bytes.remaining());
  }

  public void setInt(int at, int value) {
    INTS.set(heap.bytes(), at, value);
  }

  public void setLong(int at, long value) {
    LONGS.set(heap.bytes(), at, value);
  }

  /** The bytes from an offset on, valid until the next write. */
  public ByteBuffer from(int offset) {
    return ByteBuffer.wrap(heap.bytes(), offset, size() - offset)
        .slice()
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  void put(byte[] source, int from, int length) {
    heap.append(source, from, from + length);
  }

  byte[] array() {
    return heap.bytes();
  }
}
