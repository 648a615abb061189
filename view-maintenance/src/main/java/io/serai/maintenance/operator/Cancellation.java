package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/**
 * Sends a step's net change: first the removals, then the additions, and no row as both. Unlike a
 * {@link Consolidation} it may send an added row in several parts, so a step that only adds needs
 * no hash table of its rows.
 *
 * <p>State: the step's rows, of which additions are held about twice at most. Work: a copy of each
 * addition and, if the step removes any row, one lookup for each row.
 */
public final class Cancellation implements Operator {
  /** A copy of fewer rows takes longer than their lookups. */
  private static final int MIN_ROWS = 64;

  /** Additions may be a few rows many times over, so past this those that repeat are added up. */
  private static final long FREELY_HELD_BYTES = 8 << 20;

  private static final int MOST_HELD_PER_DISTINCT_ROW = 2;

  /** {@link #taken} numbers them by an int. */
  private static final int MOST_HELD_ROWS = 1 << 28;

  private final Consolidation net;
  private final List<Batch> additions;
  private final DistinctEstimate distinct;
  private final BatchSink sink;
  private final Batch part;

  /** The rows of {@link #additions}, numbered through, that have gone into {@link #net}. */
  private final BitSet taken = new BitSet();

  private int[] rows = IntArrays.EMPTY_ARRAY;
  private long heldBytes;

  /** Those past {@link #FREELY_HELD_BYTES}. */
  private long laterRows;

  public Cancellation(List<Type> types, StateStore state, BatchSink sink) {
    this.net = new Consolidation(types, state, sink);
    this.additions = state.batchList();
    this.distinct = new DistinctEstimate(state);
    this.sink = sink;
    this.part = Batch.of(types);
  }

  @Override
  public void accept(int input, Batch changes) {
    if (changes.size() < MIN_ROWS) {
      net.accept(input, changes);
      return;
    }
    Batch added = where(changes, row -> changes.weight(row) > 0);
    if (!added.isEmpty()) {
      holdOrAddUp(added);
    }
    if (added.size() < changes.size()) {
      net.accept(input, where(changes, row -> changes.weight(row) < 0));
    }
  }

  @Override
  public void finish() {
    if (heldBytes == 0) {
      net.finish();
      return;
    }
    if (net.size() > 0) {
      forEachAdded((added, first) -> net.acceptKnown(added, row -> taken.set(first + row)));
    }
    net.finish();
    forEachAdded(
        (added, first) -> {
          Batch rest = taken.isEmpty() ? added : where(added, row -> !taken.get(first + row));
          if (!rest.isEmpty() && !sink.isSatisfied()) {
            sink.accept(rest);
          }
        });
    additions.clear();
    taken.clear();
    part.clear();
    distinct.clear();
    heldBytes = 0;
    laterRows = 0;
  }

  private void holdOrAddUp(Batch added) {
    if (heldBytes >= FREELY_HELD_BYTES) {
      distinct.add(added);
      long most = Math.min(MOST_HELD_ROWS, MOST_HELD_PER_DISTINCT_ROW * distinct.rows());
      if (laterRows + added.size() > most) {
        net.accept(0, added);
        return;
      }
      laterRows += added.size();
    }
    additions.add(added);
    heldBytes += added.bytes();
  }

  /** Hands over each batch with the number of its first row. */
  private void forEachAdded(ObjIntConsumer<Batch> action) {
    int first = 0;
    for (Batch added : additions) {
      action.accept(added, first);
      first += added.size();
    }
  }

  /** Valid until the next call. */
  private Batch where(Batch batch, IntPredicate test) {
    rows = IntArrays.grow(rows, batch.size(), 0);
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      rows[count] = row;
      count += test.test(row) ? 1 : 0;
    }
    if (count == batch.size()) {
      return batch;
    }
    part.gather(batch, rows, count);
    return part;
  }
}
