package io.serai.maintenance.state;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.nio.ByteBuffer;

/**
 * Long values in a file: one block for each row, which is a length and then a heap of its own.
 * Blocks come in eight sizes for each power of two, and one that is freed is used again.
 */
final class SpilledValues {
  private static final int SIZES_PER_DOUBLING = 8;

  private final Space space;

  /** For each size the first free block, which holds the address of the next. */
  private final Int2LongMap free = new Int2LongOpenHashMap();

  SpilledValues(Space space) {
    this.space = space;
  }

  /** Returns the block's address. */
  long add(Heap values) {
    int size = blockSize(values.size());
    long address = free.get(size);
    if (address == 0) {
      address = space.allocate(size);
    } else {
      free.put(size, space.extent(address).getLong(Space.offset(address)));
    }
    ByteBuffer extent = space.extent(address);
    extent.putInt(Space.offset(address), values.size());
    extent.put(Space.offset(address) + Integer.BYTES, values.bytes(), 0, values.size());
    return address;
  }

  void free(long address) {
    long next = free.put(blockSize(length(address)), address);
    space.extent(address).putLong(Space.offset(address), next);
  }

  /** A copy of all of a row's values. */
  Heap heap(long address) {
    return partOfHeap(address, 0, length(address));
  }

  /** A heap in which only one of them can be read. */
  Heap heap(long address, long word) {
    return partOfHeap(address, Words.offset(word), Words.length(word));
  }

  /** One of them, readable through another heap. */
  long copy(long address, long word, Heap to) {
    int length = Words.length(word);
    int at = to.allocate(length);
    read(address, Words.offset(word), to.bytes(), at, length);
    return Words.reference(at, length);
  }

  private Heap partOfHeap(long address, int from, int length) {
    byte[] bytes = new byte[from + length];
    read(address, from, bytes, from, length);
    return new Heap(bytes, bytes.length);
  }

  private void read(long address, int from, byte[] target, int at, int length) {
    space.extent(address).get(Space.offset(address) + Integer.BYTES + from, target, at, length);
  }

  int length(long address) {
    return space.extent(address).getInt(Space.offset(address));
  }

  private static int blockSize(int length) {
    int needed = length + Integer.BYTES;
    int step = Math.max(Long.BYTES, Integer.highestOneBit(needed) / SIZES_PER_DOUBLING);
    return Math.addExact(needed, step - 1) & -step;
  }
}
