package io.serai.maintenance.star;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sorts more rows than memory holds. Each load is sorted and written as small blocks. Those are
 * then read in the order of their first rows, a load at a time, and all is sent that no unread
 * block can come before. What stays behind is at most a block of each load.
 */
final class RowSorter implements BatchSink, AutoCloseable {
  static final long LOAD_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64);

  private static final int BLOCK_ROWS = 512;

  /** So that a block of large rows is a small part of its load. */
  private static final int LEAST_BLOCKS = 64;

  private final Ranks ranks;
  private final long loadBytes;
  private final Runnable checkIn;
  private final BlockFile file;
  private final List<BlockFile.Place> blocks = new ArrayList<>();

  /** The keys of each block's first row. */
  private final Batch firsts;

  private final Batch load;

  RowSorter(
      List<Type> types, List<Integer> order, StateStore state, long loadBytes, Runnable checkIn) {
    this.ranks = new Ranks(order, state);
    this.loadBytes = loadBytes;
    this.checkIn = checkIn;
    this.file = new BlockFile(types, state);
    this.load = Batch.of(types);
    this.firsts = ranks.keys(load).copy();
  }

  @Override
  public void accept(Batch rows) {
    checkIn.run();
    load.append(rows);
    if (load.bytes() >= loadBytes) {
      spill();
    }
  }

  /** Sends all rows in their order. It is called once. */
  void sendTo(BatchSink sink) {
    if (!blocks.isEmpty()) {
      spill();
    }
    int[] turns = IntStream.range(0, blocks.size()).toArray();
    IntArrays.mergeSort(turns, (a, b) -> Ranks.compare(firsts, a, firsts, b));
    long carriedBytes = 0;
    for (int block : turns) {
      if (load.bytes() >= carriedBytes + loadBytes) {
        sendBefore(block, sink);
        carriedBytes = load.bytes();
      }
      load.append(file.read(blocks.get(block)));
    }
    send(ranks.sort(load), 0, load.size(), Batch.TARGET_ROWS, sink);
  }

  @Override
  public void close() {
    file.close();
  }

  private void spill() {
    send(
        ranks.sort(load),
        0,
        load.size(),
        Math.min(BLOCK_ROWS, 1 + load.size() / LEAST_BLOCKS),
        block -> {
          firsts.append(ranks.keys(block), 0, 1);
          blocks.add(file.write(block));
        });
    load.clear();
  }

  private void sendBefore(int block, BatchSink sink) {
    int[] rows = ranks.sort(load);
    Batch keys = ranks.keys(load);
    int end = rows.length;
    while (end > 0 && Ranks.compare(keys, rows[end - 1], firsts, block) > 0) {
      end--;
    }
    send(rows, 0, end, Batch.TARGET_ROWS, sink);
    Batch rest = Batch.of(load.types());
    send(rows, end, rows.length, Batch.TARGET_ROWS, rest::append);
    load.clear();
    load.append(rest);
  }

  private void send(int[] rows, int from, int to, int batchRows, BatchSink sink) {
    Batch batch = Batch.of(load.types());
    for (int start = from; start < to; start += batchRows) {
      checkIn.run();
      int[] some = Arrays.copyOfRange(rows, start, Math.min(to, start + batchRows));
      batch.gather(load, some, some.length);
      sink.accept(batch);
    }
  }
}
