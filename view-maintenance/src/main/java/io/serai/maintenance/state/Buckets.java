package io.serai.maintenance.state;

import static io.serai.maintenance.state.Records.NONE;
import static io.serai.maintenance.state.StateStore.KEY_GROUPS;
import static io.serai.maintenance.state.StateStore.KEY_GROUP_BITS;

import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The first id for each hash, in one table for each key group, on the heap or in a file. */
final class Buckets {
  private static final int[] EMPTY = {NONE};
  private static final IntBuffer[] NOTHING_SPILLED = {};
  private static final int GROWTH = 4;

  /** Its bytes must fit one buffer. Chains grow longer from here on. */
  private static final int MAX_LENGTH = 1 << 26;

  private final Space space;

  /** Null for a table that has spilled. */
  private final int[] @Nullable [] tables = new int[KEY_GROUPS][];

  private IntBuffer[] spilled = NOTHING_SPILLED;

  Buckets(Space space) {
    this.space = space;
    Arrays.fill(tables, EMPTY);
  }

  static int keyGroup(int hash) {
    return hash >>> (Integer.SIZE - KEY_GROUP_BITS);
  }

  int get(int hash) {
    int[] table = tables[keyGroup(hash)];
    if (table != null) {
      return table[hash & table.length - 1];
    }
    IntBuffer buffer = spilled[keyGroup(hash)];
    return buffer.get(hash & buffer.capacity() - 1);
  }

  void set(int hash, int id) {
    int[] table = tables[keyGroup(hash)];
    if (table != null) {
      table[hash & table.length - 1] = id;
    } else {
      IntBuffer buffer = spilled[keyGroup(hash)];
      buffer.put(hash & buffer.capacity() - 1, id);
    }
  }

  boolean isTooSmall(int group, int keys) {
    return 2 * keys > length(group) && length(group) < MAX_LENGTH;
  }

  /** Gives a group a larger, empty table, and returns what the old one holds. */
  IntBuffer grow(int group) {
    int[] old = tables[group];
    IntBuffer firsts = old == null ? spilled[group] : IntBuffer.wrap(old);
    int length = GROWTH * firsts.capacity();
    long held =
        old == null || old == EMPTY ? 0 : Space.footprint((long) Integer.BYTES * old.length);
    if (space.takeHeap(Space.footprint((long) Integer.BYTES * length) - held)) {
      tables[group] = new int[length];
    } else {
      spilled = spilled.length == 0 ? new IntBuffer[KEY_GROUPS] : spilled;
      spilled[group] = space.block(Integer.BYTES * length).asIntBuffer();
      tables[group] = null;
      space.freeHeap(held);
    }
    return firsts;
  }

  /** Empties a group's table, and keeps it. */
  void empty(int group) {
    int[] table = tables[group];
    if (table != null) {
      Arrays.fill(table, NONE);
    }
    for (int i = 0; table == null && i < length(group); i++) {
      spilled[group].put(i, NONE);
    }
  }

  /** Frees all tables. */
  void clear() {
    Arrays.fill(tables, EMPTY);
    spilled = NOTHING_SPILLED;
    space.clear(0);
  }

  private int length(int group) {
    int[] table = tables[group];
    return table == null ? spilled[group].capacity() : table.length;
  }
}
