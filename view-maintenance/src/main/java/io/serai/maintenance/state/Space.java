package io.serai.maintenance.state;

import io.serai.core.memory.Longs;
import io.serai.core.memory.ScratchFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one structure: the heap while the budget allows, and then a file of its own. So its
 * pages lie together on disk, and all go at once.
 *
 * <p>An <i>address</i> is the number of a mapped extent, from 1, and an offset in it.
 */
final class Space {
  private static final int MIN_EXTENT_BYTES = 16 << 10;

  /** Making one holds up its thread, and a process may have only some 65,000. */
  private static final int MAX_EXTENT_BYTES = 16 << 20;

  /** In a small heap, G1 gives an array of half this size or more whole regions of it. */
  private static final long REGION_BYTES = 1 << 20;

  private final BudgetedStore store;
  private final List<ByteBuffer> extents = new ArrayList<>();
  private @Nullable ScratchFile file;
  private long heapBytes;
  private long fileBytes;

  /** What is unused at the end of the last extent. */
  private int room;

  Space(BudgetedStore store) {
    this.store = store;
  }

  /** The heap that an array of so many bytes keeps from others. */
  static long footprint(long bytes) {
    return bytes < REGION_BYTES / 2 ? bytes : (bytes / REGION_BYTES + 1) * REGION_BYTES;
  }

  /** Whether the caller may take so much more of the heap, which is then counted. */
  boolean takeHeap(long bytes) {
    boolean isTaken = store.takeHeap(bytes, heapBytes);
    heapBytes += isTaken ? bytes : 0;
    return isTaken;
  }

  void freeHeap(long bytes) {
    heapBytes -= bytes;
    store.addHeap(-bytes);
  }

  /** Zeros, wherever there is room. */
  Longs longs(int length) {
    return takeHeap((long) Long.BYTES * length)
        ? Longs.onHeap(length)
        : Longs.mapped(block(Long.BYTES * length).asLongBuffer());
  }

  /** Zeros in the file. */
  ByteBuffer block(int bytes) {
    long address = allocate(bytes);
    return extent(address).slice(offset(address), bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The address of zeros in the file. */
  long allocate(int bytes) {
    int aligned = Math.addExact(bytes, Long.BYTES - 1) & -Long.BYTES;
    if (aligned > room || extents.isEmpty()) {
      long step = Math.min(MAX_EXTENT_BYTES, Math.max(MIN_EXTENT_BYTES, fileBytes / 2));
      extend(Math.max(aligned, (int) step & -MIN_EXTENT_BYTES));
    }
    int offset = extents.get(extents.size() - 1).capacity() - room;
    room -= aligned;
    return (long) extents.size() << Integer.SIZE | offset;
  }

  ByteBuffer extent(long address) {
    return extents.get((int) (address >>> Integer.SIZE) - 1);
  }

  static int offset(long address) {
    return (int) address;
  }

  /** Frees all but so much of the heap. The caller has let go of all the rest. */
  void clear(long keptHeapBytes) {
    if (heapBytes != keptHeapBytes) {
      freeHeap(heapBytes - keptHeapBytes);
    }
    discardFile();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It does not fail.
  void discardFile() {
    if (fileBytes == 0) {
      return;
    }
    if (file != null && fileBytes > MAX_EXTENT_BYTES) {
      // It takes a while for gigabytes, and this may be the commit thread.
      CompletableFuture.runAsync(file::discard);
    } else if (file != null) {
      file.discard();
    }
    store.freeScratch(this, fileBytes);
    extents.clear();
    file = null;
    fileBytes = 0;
    room = 0;
  }

  private void extend(int bytes) {
    store.takeScratch(this, bytes, fileBytes);
    fileBytes += bytes;
    if (file == null) {
      file = new ScratchFile();
    }
    extents.add(file.extend(bytes));
    room = bytes;
  }
}
