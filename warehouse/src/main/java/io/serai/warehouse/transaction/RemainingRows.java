package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Passes on the stored rows of one scan, less those that a transaction has removed. */
final class RemainingRows implements BatchSink {
  private final Selection selection;
  private final int[] wanted;
  private final int[] identity;
  private final RowSet removed;
  private final BatchSink sink;
  private final Batch remaining;

  /** The removed rows of which all copies have been left out. Copies may lie apart. */
  private final BitSet usedUp = new BitSet(0);

  /** How many have been left out of each of the others. */
  private final Long2LongMap skipped = new Long2LongOpenHashMap();

  RemainingRows(
      Layout layout, Selection asked, List<Integer> identityIds, RowSet removed, BatchSink sink) {
    List<Integer> scanned =
        Stream.concat(asked.columnIds().stream(), identityIds.stream()).distinct().toList();
    this.selection = asked.withColumns(scanned);
    this.wanted = asked.columnIds().stream().mapToInt(scanned::indexOf).toArray();
    this.identity = identityIds.stream().mapToInt(scanned::indexOf).toArray();
    this.removed = removed;
    this.sink = sink;
    this.remaining = Batch.of(layout.types()).select(layout.positions(asked.columnIds()));
  }

  /** What to scan: the columns asked for, and those that identify a row. */
  Selection selection() {
    return selection;
  }

  @Override
  public void accept(Batch batch) {
    Column[] identities = batch.columns(identity);
    Batch rows = batch.select(wanted);
    remaining.clear();
    for (int row = 0; row < batch.size(); row++) {
      long copies = batch.weight(row);
      int position = removed.find(identities, row);
      if (position >= 0 && !usedUp.get(position)) {
        copies -= skip(position, copies);
      }
      if (copies > 0) {
        remaining.append(rows, row, copies);
      }
    }
    if (!remaining.isEmpty()) {
      sink.accept(remaining);
    }
  }

  @Override
  public boolean isSatisfied() {
    return sink.isSatisfied();
  }

  /** Leaves out up to so many copies of a removed row, and says how many. */
  private long skip(int position, long copies) {
    long earlier = skipped.remove(position);
    long left = removed.copiesAt(position) - earlier;
    if (copies < left) {
      skipped.put(position, earlier + copies);
    } else {
      usedUp.set(position);
    }
    return Math.min(copies, left);
  }
}
