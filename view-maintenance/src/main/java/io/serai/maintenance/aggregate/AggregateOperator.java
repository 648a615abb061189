package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY.
 *
 * <pre>
 * Δγ(R) = γ(R′ ⋉ ΔR) − γ(R ⋉ ΔR)      only the groups that the change touches
 * </pre>
 *
 * <p>State, split by the group's key: its number of rows, and an {@link Accumulator} for each call.
 * Work: one lookup for each changed row, and two results for each touched group, once a step. A
 * group whose results end the step as they began sends nothing.
 */
public final class AggregateOperator implements Operator {
  /** The slot that holds a group's number of rows. */
  static final int ROWS = 0;

  /**
   * The slot that holds the serial number of a group's last touch, once a batch; 0 if it is new.
   */
  private static final int TOUCHED = 1;

  private final int[] key;
  private final OperatorContext context;
  private final KeyTable groups;
  private final Records records;
  private final Accumulator[] accumulators;

  private final RepeatedKeys repeatedKeys;
  private final Grouping grouping = new Grouping();
  private final LongList created;
  private final LongList changed;

  /** The results that the groups in {@link #changed} had before this step. */
  private final List<Batch> earlier;

  /** The last of those, until they fill a batch. */
  private final Batch before;

  private final Batch after;
  private final Batch out;
  private final Selected removed = new Selected();
  private final Selected added = new Selected();
  private int[] ids = new int[1];
  private long nextTouch = 1;
  private long firstOfStep = nextTouch;

  public AggregateOperator(PlanNode.Aggregate plan, OperatorContext context) {
    this.key = plan.key().stream().mapToInt(Integer::intValue).toArray();
    this.context = context;
    List<Type> types = plan.types();
    List<AggregateCall> calls = plan.calls();
    int slots = TOUCHED + 1 + Accumulators.slots(calls);
    this.groups = context.state().keyTable(types.subList(0, key.length), slots);
    this.repeatedKeys = new RepeatedKeys(types.subList(0, key.length));
    this.records = groups.records();
    List<Expr> columns =
        plan.input() instanceof PlanNode.Compute compute
            ? compute.outputs()
            : Accumulators.unrelated(plan.input().types());
    this.accumulators = Accumulators.of(calls, columns, records, TOUCHED + 1, context);
    this.created = context.state().longList();
    this.changed = context.state().longList();
    this.earlier = context.state().batchList();
    this.before = Batch.of(types.subList(key.length, types.size()));
    this.after = Batch.of(before.types());
    this.out = Batch.of(types);
    if (key.length == 0) {
      groups.findOrAdd(new Column[0], 1, ids);
      touch(ids[0]);
    }
  }

  @Override
  public void accept(int input, Batch changes) {
    number(changes.columns(key), changes.size());
    grouping.weigh(changes);
    for (int number = 0; number < grouping.size(); number++) {
      records.addToSlot(grouping.group(number), ROWS, grouping.weight(number));
    }
    for (Accumulator accumulator : accumulators) {
      accumulator.add(grouping, changes);
    }
  }

  @Override
  public void finish() {
    int done = 0;
    for (Batch results : earlier) {
      send(changed, done, done + results.size(), results);
      done += results.size();
    }
    send(changed, done, changed.size(), before);
    send(created, 0, created.size(), null);
    changed.clear();
    created.clear();
    earlier.clear();
    before.clear();
    firstOfStep = nextTouch;
  }

  /** Finds and touches the rows' groups, and lists them in the {@link #grouping}. */
  private void number(Column[] keys, int count) {
    int[] numbers = grouping.start(count);
    int repeated = repeatedKeys.findOrAddEachOnce(groups, keys, count, numbers);
    for (int number = 0; number < repeated; number++) {
      grouping.add(repeatedKeys.id(number));
      touch(repeatedKeys.id(number));
    }
    if (repeated > 0) {
      return;
    }
    ids = IntArrays.grow(ids, count, 0);
    groups.findOrAdd(keys, count, ids);
    long firstOfBatch = nextTouch;
    for (int row = 0; row < count; row++) {
      long lastTouch = records.slot(ids[row], TOUCHED);
      if (lastTouch < firstOfBatch) {
        grouping.add(ids[row]);
        lastTouch = touch(ids[row]);
      }
      numbers[row] = (int) (lastTouch - firstOfBatch);
    }
  }

  private long touch(int group) {
    long lastTouch = records.slot(group, TOUCHED);
    if (lastTouch == 0) {
      created.add(group);
    } else if (lastTouch < firstOfStep) {
      changed.add(group);
      appendResults(group, before, -1);
      if (before.isFull()) {
        earlier.add(before);
        before.clear();
      }
    }
    records.setSlot(group, TOUCHED, nextTouch);
    return nextTouch++;
  }

  /** A result that cannot be had, such as a sum that overflows, is NULL and a row error. */
  private void appendResults(int group, Batch results, long weight) {
    for (int i = 0; i < accumulators.length; i++) {
      try {
        accumulators[i].appendResult(group, results.column(i));
      } catch (SeraiException failure) {
        context.errors().add(failure.problem(), weight);
        results.column(i).appendNull();
      }
    }
    results.endRow(weight);
  }

  /** Sends the change of some groups of a list, given their old results unless they are new. */
  private void send(LongList touched, int from, int to, @Nullable Batch old) {
    int limit = records.batchRows();
    for (int i = from; i < to && !context.output().isSatisfied(); ) {
      after.clear();
      int start = i;
      prefetch(touched, start, Math.min(limit, to - start));
      for (; i < to && i - start < limit; i++) {
        int group = touched.getId(i);
        if (!isGone(group)) {
          appendResults(group, after, 1);
          if (old != null && isUnchanged(old, i - from, after.size() - 1)) {
            continue;
          }
          added.add(group, after.size() - 1);
        }
        if (old != null) {
          removed.add(group, i - from);
        }
      }
      if (old != null) {
        send(removed, old, -1);
      }
      send(added, after, 1);
      for (int done = start; done < i; done++) {
        if (isGone(touched.getId(done))) {
          groups.remove(touched.getId(done));
        }
      }
    }
  }

  private void prefetch(LongList touched, int from, int count) {
    ids = IntArrays.grow(ids, count, 0);
    for (int i = 0; i < count; i++) {
      ids[i] = touched.getId(from + i);
    }
    records.prefetchWhole(ids, count);
  }

  private void send(Selected selected, Batch results, long weight) {
    int count = selected.groups.size();
    if (count == 0) {
      return;
    }
    long[] weights = records.read(selected.groups.elements(), count, out);
    Arrays.fill(weights, 0, count, weight);
    for (int i = 0; i < accumulators.length; i++) {
      out.column(key.length + i).gather(results.column(i), selected.rows.elements(), count);
    }
    selected.groups.clear();
    selected.rows.clear();
    context.output().accept(out);
  }

  private boolean isGone(int group) {
    return key.length > 0 && records.slot(group, ROWS) == 0;
  }

  private boolean isUnchanged(Batch old, int rowBefore, int rowAfter) {
    for (int i = 0; i < accumulators.length; i++) {
      if (!old.column(i).same(rowBefore, after.column(i), rowAfter)) {
        return false;
      }
    }
    return true;
  }

  /** Groups to send, and the row of a batch of results that goes with each. */
  private static final class Selected {
    final IntArrayList groups = new IntArrayList();
    final IntArrayList rows = new IntArrayList();

    void add(int group, int row) {
      groups.add(group);
      rows.add(row);
    }
  }
}
