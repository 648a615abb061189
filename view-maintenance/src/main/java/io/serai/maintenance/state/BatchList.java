package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.spool.BatchBytes;
import io.serai.core.type.Type;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/** Copies of batches, of which those past the budget are in a file. */
final class BatchList extends AbstractList<Batch> {
  private final Space space;
  private final List<Supplier<Batch>> batches = new ArrayList<>();
  private final List<Batch> onHeap = new ArrayList<>();

  /** What it held last. That memory is likely to be in the cache, and any collection frees it. */
  private WeakReference<Queue<Batch>> spares = new WeakReference<>(null);

  BatchList(Space space) {
    this.space = space;
  }

  @Override
  public boolean add(Batch lent) {
    Batch copy = emptyLike(lent);
    copy.append(lent);
    if (space.takeHeap(copy.bytes())) {
      onHeap.add(copy);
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
    if (!onHeap.isEmpty()) {
      spares = new WeakReference<>(new ArrayDeque<>(onHeap));
      onHeap.clear();
    }
    batches.clear();
    space.clear(0);
  }

  private Batch emptyLike(Batch lent) {
    Queue<Batch> left = spares.get();
    Batch spare = left == null ? null : left.poll();
    List<Type> types = lent.types();
    if (spare == null || !spare.types().equals(types)) {
      return Batch.of(types);
    }
    spare.clear();
    return spare;
  }
}
