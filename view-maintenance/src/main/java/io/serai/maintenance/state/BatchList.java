package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.spool.BatchBytes;
import io.serai.core.type.Type;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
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
    ByteBuffer block = space.block(BatchBytes.size(copy));
    BatchBytes.write(copy, block);
    List<Type> types = copy.types();
    return batches.add(() -> BatchBytes.read(block, types));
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
}
