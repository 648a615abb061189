package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.kept.Census.Tally;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import java.util.BitSet;
import java.util.List;

/**
 * Keeps only the rows that join a parent's auxiliary view: A = R ⋉ P.
 *
 * <p>ΔA = ΔR ⋉ P holds as long as no key enters or leaves P while R has rows with it, which is what
 * a foreign key and immutable columns promise. Nothing rests on that promise: the keys of the rows
 * that are left out are counted in a second table, so a breach is seen in its own commit.
 */
final class ReducedUpkeep implements AuxiliaryUpkeep {
  private final KeptTable table;
  private final KeptTable.Reduction reduction;
  private final int[] keyInInput;
  private final StateStore state;
  private final Census census;
  private final Upkeep filter;
  private final Upkeep upkeep;
  private Writer writer = (id, changes) -> {};

  /** During a fill the parent stands still, so rows need not wait for its change. */
  private boolean isFilling;

  /** Goes on from the stored rows or, if it is to be filled, from the parent's alone. */
  ReducedUpkeep(KeptTable table, Contents stored, boolean isToFill, StateStore store) {
    this.table = table;
    this.reduction = requireNonNull(table.reduction());
    this.keyInInput = Ints.toArray(reduction.keyInInput());
    this.isFilling = isToFill;
    this.state = store.child();
    this.census = new Census(table.leftOutLayout().types(), state);
    this.filter = Upkeep.ofInput(table, store);
    this.upkeep = Upkeep.afterInput(table, isToFill ? null : stored, store);
    filter.sendTo((id, rows) -> split(rows));
    upkeep.sendTo((id, rows) -> write(id, rows, Tally.KEPT, reduction.key()));
    try {
      resume(Feed.allRows(stored));
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  @Override
  public PlanNode.Scan input() {
    return filter.input();
  }

  @Override
  public void sendTo(Writer other) {
    writer = other;
  }

  @Override
  public void add(Batch changes) {
    filter.push(changes);
    if (isFilling) {
      filter.flush();
    }
  }

  @Override
  public void flush(Feed stored) {
    isFilling = false;
    countParents(stored);
    filter.flush();
    upkeep.flush();
    if (!census.settle()) {
      throw SqlState.SERIALIZATION_FAILURE.error(
          "a column that was declared immutable has changed, or a foreign key is broken");
    }
  }

  @Override
  public void close() {
    filter.close();
    upkeep.close();
    state.close();
  }

  private void resume(Feed stored) {
    countParents(stored);
    if (!isFilling) {
      List<Integer> leftOut = table.leftOutLayout().columnIds();
      stored.read(table.id(), Selection.of(reduction.key()), it -> census.count(Tally.KEPT, it));
      stored.read(table.leftOutId(), Selection.of(leftOut), it -> census.count(Tally.LEFT_OUT, it));
    }
  }

  private void countParents(Feed stored) {
    Selection key = Selection.of(reduction.parentKey());
    stored.read(reduction.parent().id(), key, keys -> census.count(Tally.PARENTS, keys));
  }

  private void split(Batch rows) {
    Batch keys = rows.select(keyInInput);
    BitSet leftOut = census.leftOut(keys);
    write(
        table.leftOutId(),
        chosen(keys, leftOut),
        Tally.LEFT_OUT,
        table.leftOutLayout().columnIds());
    leftOut.flip(0, rows.size());
    upkeep.addWhole(chosen(rows, leftOut));
  }

  private void write(long id, Batch changes, Tally tally, List<Integer> key) {
    census.count(tally, Upkeep.select(changes, key));
    writer.write(id, changes);
  }

  private static Batch chosen(Batch rows, BitSet which) {
    Batch chosen = Batch.of(rows.types());
    chosen.gather(rows, which.stream().toArray(), which.cardinality());
    return chosen;
  }
}
