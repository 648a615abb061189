package io.serai.storage.table;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The ids and key hashes of a table's removed rows, in the order of their removal.
 *
 * <p>Blocks link forwards only, and each version holds the place where it was made. So the garbage
 * collector keeps exactly the removals that some version can still ask about.
 */
final class Removals {
  private static final int BLOCK_ENTRIES = 256;

  private final AtomicLong count = new AtomicLong();
  private Block last = new Block();

  /** Takes one removal. */
  interface Reader {
    void removed(long hash, long id);
  }

  /** The place after the first {@code count} removals. */
  record Place(Block block, long count) {
    /** Reads the removals from here up to a later count, and returns the place there. */
    Place readTo(long end, Reader reader) {
      Block current = block;
      for (long i = count; i < end; i++) {
        int entry = (int) (i % BLOCK_ENTRIES);
        reader.removed(current.hashes[entry], current.ids[entry]);
        if (entry == BLOCK_ENTRIES - 1) {
          current = Objects.requireNonNull(current.next);
        }
      }
      return new Place(current, end);
    }
  }

  static final class Block {
    private final long[] hashes = new long[BLOCK_ENTRIES];
    private final long[] ids = new long[BLOCK_ENTRIES];
    private @Nullable Block next;
  }

  /** Only the writer may add. */
  void add(long hash, long id) {
    long before = count.getPlain();
    int entry = (int) (before % BLOCK_ENTRIES);
    last.hashes[entry] = hash;
    last.ids[entry] = id;
    if (entry == BLOCK_ENTRIES - 1) {
      Block next = new Block();
      last.next = next;
      last = next;
    }
    count.setRelease(before + 1);
  }

  /** Only the writer may ask. */
  Place end() {
    return new Place(last, count.getPlain());
  }

  long count() {
    return count.getAcquire();
  }
}
