package io.serai.maintenance.scan;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.memory.HeapShares;
import io.serai.core.spool.BatchSpool;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of one input that wait on disk for their part's turn. Each part is written and read in
 * large blocks. Once it is {@linkplain #end ended}, any thread may read it.
 */
final class Parts implements AutoCloseable {
  static final int BITS = 6;
  static final int COUNT = 1 << BITS;

  /** Stands for the part of a row that is not to wait. */
  static final int NONE = COUNT;

  private static final int BLOCK_BYTES = HeapShares.part(128 * COUNT, 64 << 10);

  /** Each charge asks the disk for its free space. */
  private static final long CHARGE_BYTES = 1 << 20;

  private final StateStore state;
  private final BatchSpool spool;
  private final Batch[] open = new Batch[COUNT];
  private final LongArrayList[] blocks = new LongArrayList[COUNT];
  private final Batch gathered;
  private final int[] ends = new int[NONE + 1];
  private int[] sorted = IntArrays.EMPTY_ARRAY;
  private long charged;

  Parts(List<Type> types, StateStore state) {
    this.state = state;
    this.spool = new BatchSpool(types);
    this.gathered = Batch.of(types);
    Arrays.setAll(open, part -> Batch.of(types));
    Arrays.setAll(blocks, part -> new LongArrayList());
  }

  /** Takes rows with the part of each, and lends those of {@link #NONE} back. */
  Batch add(Batch rows, int[] parts) {
    sort(parts, rows.size());
    gathered.gather(rows, sorted, ends[COUNT - 1]);
    for (int part = 0, from = 0; part < COUNT; from = ends[part++]) {
      if (from < ends[part]) {
        append(part, from, ends[part]);
      }
    }
    int rest = rows.size() - ends[COUNT - 1];
    System.arraycopy(sorted, ends[COUNT - 1], sorted, 0, rest);
    gathered.gather(rows, sorted, rest);
    return gathered;
  }

  void end() {
    for (int part = 0; part < COUNT; part++) {
      write(part);
      open[part] = Batch.of(gathered.types());
    }
  }

  boolean isEmpty(int part) {
    return blocks[part].isEmpty();
  }

  /** Sends a part's rows in the order in which they came. */
  void send(int part, BatchSink sink) {
    for (int i = 0; i < blocks[part].size() && !sink.isSatisfied(); i++) {
      sink.accept(read(blocks[part].getLong(i)));
    }
  }

  @Override
  public void close() {
    spool.close();
  }

  private synchronized Batch read(long offset) {
    return spool.read(offset);
  }

  /** Orders the rows by their parts, and notes where each part ends. */
  private void sort(int[] parts, int count) {
    sorted = IntArrays.grow(sorted, count, 0);
    Arrays.fill(ends, 0);
    for (int row = 0; row < count; row++) {
      ends[parts[row]]++;
    }
    for (int part = 0, start = 0; part <= NONE; part++) {
      int size = ends[part];
      ends[part] = start;
      start += size;
    }
    for (int row = 0; row < count; row++) {
      sorted[ends[parts[row]]++] = row;
    }
  }

  private void append(int part, int from, int to) {
    if (open[part].size() + to - from > Batch.TARGET_ROWS) {
      write(part);
    }
    Batch block = open[part];
    block.appendRange(gathered, from, to);
    long bytes = block.bytes();
    if (bytes >= BLOCK_BYTES) {
      write(part);
    }
    if (bytes >= 2L * BLOCK_BYTES) {
      // Else each part would keep room for its longest values.
      open[part] = Batch.of(block.types());
    }
  }

  private void write(int part) {
    if (open[part].isEmpty()) {
      return;
    }
    blocks[part].add(spool.size());
    spool.append(part, open[part]);
    open[part].clear();
    if (spool.size() - charged >= CHARGE_BYTES) {
      state.chargeSpilled(spool.size() - charged);
      charged = spool.size();
    }
  }
}
