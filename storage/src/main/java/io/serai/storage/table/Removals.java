package io.serai.storage.table;

import io.serai.core.memory.Allowance;
import io.serai.core.memory.Longs;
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
  private static final int FEWEST_ENTRIES = 64;
  private static final int MOST_ENTRIES = 4096;

  private final Allowance memory;
  private final AtomicLong count = new AtomicLong();
  private Block last = new Block(0, Longs.onHeap(2 * FEWEST_ENTRIES));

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
        int at = current.offsetOf(i);
        reader.removed(current.entries.get(at), current.entries.get(at + 1));
        if (current.endsWith(at)) {
          current = Objects.requireNonNull(current.next);
        }
      }
      return new Place(current, end);
    }
  }

  static final class Block {
    private final long first;
    private final Longs entries;
    private @Nullable Block next;

    private Block(long first, Longs entries) {
      this.first = first;
      this.entries = entries;
    }

    private int offsetOf(long removal) {
      return 2 * (int) (removal - first);
    }

    private boolean endsWith(int offset) {
      return offset + 2 == entries.length();
    }
  }

  Removals(Allowance memory) {
    this.memory = memory;
  }

  /** Only the writer may add. */
  void add(long hash, long id) {
    long before = count.getPlain();
    int at = last.offsetOf(before);
    last.entries.set(at, hash);
    last.entries.set(at + 1, id);
    if (last.endsWith(at)) {
      int entries = (int) Math.max(FEWEST_ENTRIES, Math.min(MOST_ENTRIES, before / 16));
      Block next = new Block(before + 1, memory.longs(2 * entries));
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
