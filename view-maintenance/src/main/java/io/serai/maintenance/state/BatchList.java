package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** Copies of batches, of which those past the budget are in a file. */
final class BatchList extends AbstractList<Batch> {
  private final Space space;
  private final List<Supplier<Batch>> batches = new ArrayList<>();

  BatchList(Space space) {
    this.space = space;
  }

  @Override
  public boolean add(Batch lent) {
    Batch copy = lent.copy();
    if (space.takeHeap(copy.bytes())) {
      return batches.add(() -> copy);
    }
    ByteBuffer block = write(copy);
    List<Type> types = copy.types();
    int rows = copy.size();
    return batches.add(() -> read(block.duplicate().order(ByteOrder.LITTLE_ENDIAN), types, rows));
  }

  @Override
  public Batch get(int index) {
    return batches.get(index).get();
  }

  @Override
  public int size() {
    return batches.size();
  }

  @Override
  public void clear() {
    batches.clear();
    space.clear(0);
  }

  /** The weights, and then for each column its heap, its words and its NULLs. */
  private ByteBuffer write(Batch batch) {
    int rows = batch.size();
    long framing = (long) batch.width() * (Integer.BYTES + nullBytes(rows));
    ByteBuffer block = space.block(Math.toIntExact(batch.bytes() + framing));
    put(block, batch.weights(), rows);
    for (Column column : batch.columns()) {
      block.putInt(column.heap().size()).put(column.heap().bytes(), 0, column.heap().size());
      put(block, column.words(), rows);
      BitSet nulls = new BitSet();
      for (int row = 0; column.hasNulls() && row < rows; row++) {
        nulls.set(row, column.isNull(row));
      }
      block.put(block.position(), nulls.toByteArray()).position(block.position() + nullBytes(rows));
    }
    return block.rewind();
  }

  private static Batch read(ByteBuffer block, List<Type> types, int rows) {
    Batch batch = Batch.of(types);
    get(block, batch.resize(rows), rows);
    for (Column column : batch.columns()) {
      byte[] bytes = new byte[block.getInt()];
      block.get(bytes);
      get(block, column.reset(rows, new Heap(bytes, bytes.length)), rows);
      byte[] nulls = new byte[nullBytes(rows)];
      block.get(nulls);
      BitSet.valueOf(nulls).stream().forEach(column::setNull);
    }
    return batch;
  }

  private static void put(ByteBuffer block, long[] words, int count) {
    block.asLongBuffer().put(words, 0, count);
    block.position(block.position() + Long.BYTES * count);
  }

  private static void get(ByteBuffer block, long[] words, int count) {
    block.asLongBuffer().get(words, 0, count);
    block.position(block.position() + Long.BYTES * count);
  }

  private static int nullBytes(int rows) {
    return (rows + Byte.SIZE - 1) / Byte.SIZE;
  }
}
