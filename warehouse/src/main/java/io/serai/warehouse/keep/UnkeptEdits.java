package io.serai.warehouse.keep;

import io.serai.core.column.Batch;
import io.serai.core.spool.BatchSpool;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.timeline.UnkeptChanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What one transaction does to tables that are not copied. While it is small it is held whole, in
 * memory. After that it keeps only the columns that views use, since those may go to disk.
 */
public final class UnkeptEdits implements AutoCloseable {
  private static final long WHOLE_BYTES = 4 << 20;

  /** Roughly what the objects of a step take, for each column and once more for the step. */
  private static final int OVERHEAD_BYTES = 96;

  private final Supplier<Map<Long, Set<Integer>>> wanted;
  private final List<Step> steps = new ArrayList<>();
  private final Map<List<Type>, BatchSpool> spools = new HashMap<>();

  /** The tables that the source's current transaction has lost. Their later rows say nothing. */
  private final Set<Long> lost = new HashSet<>();

  private long transaction = UnkeptChanges.EARLIER_THAN_ANY_SNAPSHOT;
  private long bytes;
  private boolean isLarge;

  private interface Step {
    void sendTo(UnkeptChanges changes);
  }

  private record Held(long table, long transaction, List<Integer> columnIds, Batch rows)
      implements Step {
    @Override
    public void sendTo(UnkeptChanges changes) {
      changes.rows(table, transaction, columnIds, rows);
    }
  }

  /** Takes the ids of the columns that views use, by table. */
  public UnkeptEdits(Supplier<Map<Long, Set<Integer>>> wanted) {
    this.wanted = wanted;
  }

  public void belongsTo(long next) {
    if (next != transaction) {
      transaction = next;
      lost.clear();
    }
  }

  /** Takes over rows in a layout with these columns. */
  public void rows(Edit.Rows edit, List<Integer> columnIds) {
    if (!edit.unchanged().isEmpty()) {
      lose(edit.table());
    }
    if (lost.contains(edit.table())) {
      return;
    }
    Held held = new Held(edit.table(), transaction, columnIds, edit.rows());
    if (isLarge) {
      spool(held);
      return;
    }
    add(held, edit.rows().bytes() + (long) OVERHEAD_BYTES * columnIds.size());
    if (bytes > WHOLE_BYTES) {
      narrow();
    }
  }

  public void addColumn(long table, int columnId, Value fill) {
    add(changes -> changes.addColumn(table, columnId, fill), 0);
  }

  public void truncate(long table) {
    long number = transaction;
    add(changes -> changes.truncate(table, number), 0);
  }

  public void lose(long table) {
    if (lost.add(table)) {
      addLoss(table, transaction);
    }
  }

  /** The size of the changes, wherever they lie. */
  public long bytes() {
    return bytes;
  }

  public void sendTo(UnkeptChanges changes) {
    steps.forEach(step -> step.sendTo(changes));
  }

  @Override
  public void close() {
    steps.clear();
    spools.values().forEach(BatchSpool::close);
  }

  private void narrow() {
    List<Step> whole = List.copyOf(steps);
    isLarge = true;
    steps.clear();
    bytes = 0;
    for (Step step : whole) {
      if (step instanceof Held held) {
        spool(held);
      } else {
        add(step, 0);
      }
    }
  }

  private void spool(Held held) {
    long table = held.table();
    long number = held.transaction();
    Set<Integer> used = wanted.get().get(table);
    if (used == null) {
      // A view may come before this commits, and must then know that it has missed something.
      if (number != transaction || lost.add(table)) {
        addLoss(table, number);
      }
      return;
    }
    List<Integer> columnIds = held.columnIds().stream().filter(used::contains).toList();
    Batch rows =
        held.rows().select(columnIds.stream().mapToInt(held.columnIds()::indexOf).toArray());
    BatchSpool spool = spools.computeIfAbsent(rows.types(), BatchSpool::new);
    long offset = spool.size();
    spool.append(table, rows);
    add(
        changes -> changes.rows(table, number, columnIds, spool.read(offset)),
        spool.size() - offset);
  }

  private void addLoss(long table, long number) {
    add(changes -> changes.lose(table, number), 0);
  }

  private void add(Step step, long size) {
    steps.add(step);
    bytes += OVERHEAD_BYTES + size;
  }
}
