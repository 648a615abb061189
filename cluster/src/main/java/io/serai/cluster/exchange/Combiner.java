package io.serai.cluster.exchange;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.AggregateCall.Function;
import io.serai.sql.plan.PlanNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Adds an aggregate's input up before it crosses the network. Rows that differ only in their
 * addends become two, which leave the aggregate in the same state:
 *
 * <pre>Σᵢ wᵢ (k, xᵢ)  →  (k, Σᵢ wᵢ xᵢ) + (Σᵢ wᵢ − 1) (k, 0)</pre>
 *
 * <p>A sum may be beyond the range of its column's type, so only that aggregate may read the rows.
 *
 * <p>State: none. Work for each row: a hash of what is not added up, and an addition for each sum.
 */
public final class Combiner implements BatchSink {
  private static final int LEAST_ROWS = 16;

  /** How many batches pass as they are after one that did not shrink by half. */
  private static final int REST = 32;

  private final StateStore state;
  private final BatchSink next;
  private final List<Integer> kept = new ArrayList<>();
  private final List<Addends> summed = new ArrayList<>();

  /** The columns of which the aggregate sees at most whether they are NULL. */
  private final List<Addends> counted = new ArrayList<>();

  private final AlikeRows alike = new AlikeRows();
  private final IntArrayList sources = new IntArrayList();
  private final Batch out;
  private long[] weights = LongArrays.EMPTY_ARRAY;
  private long charged;
  private int resting;

  /** The store is charged for the arrays that it works in. */
  public Combiner(PlanNode.Aggregate aggregate, StateStore state, BatchSink next) {
    this.state = state;
    this.next = next;
    List<Type> types = aggregate.input().types();
    this.out = Batch.of(types);
    Set<Integer> read = new HashSet<>(aggregate.key());
    Set<Integer> added = new HashSet<>();
    for (AggregateCall call : aggregate.calls()) {
      if (isExactSum(call, types)) {
        added.addAll(call.arguments());
      } else if (call.function() != Function.COUNT || call.distinct()) {
        read.addAll(call.arguments());
      }
    }
    for (int position = 0; position < types.size(); position++) {
      if (read.contains(position)) {
        kept.add(position);
      } else {
        boolean isSummed = added.contains(position);
        (isSummed ? summed : counted).add(new Addends(position, types.get(position), isSummed));
      }
    }
  }

  /** False if a call takes values that seldom repeat, and that cannot be added up here. */
  public static boolean suits(PlanNode.Aggregate aggregate) {
    List<Type> types = aggregate.input().types();
    return aggregate.calls().stream()
        .allMatch(
            call ->
                switch (call.function()) {
                  case COUNT, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> true;
                  default -> isExactSum(call, types);
                });
  }

  @Override
  public void accept(Batch batch) {
    if (batch.size() < LEAST_ROWS) {
      next.accept(batch);
    } else if (resting > 0) {
      resting--;
      next.accept(batch);
    } else {
      boolean hasShrunk = group(batch) && addUp(batch) && standIn(batch);
      resting = hasShrunk ? 0 : REST;
      chargeArrays();
      if (!hasShrunk || !out.isEmpty()) {
        next.accept(hasShrunk ? out : batch);
      }
      // They have borrowed the batch's heaps.
      out.clear();
      summed.forEach(Addends::release);
    }
  }

  @Override
  public boolean isSatisfied() {
    return next.isSatisfied();
  }

  private static boolean isExactSum(AggregateCall call, List<Type> types) {
    return call.function() == Function.SUM
        && !call.distinct()
        && switch (types.get(call.arguments().get(0)).kind()) {
          case SMALLINT, INTEGER, BIGINT, NUMERIC -> true;
          default -> false;
        };
  }

  private boolean group(Batch batch) {
    List<Column> telling = new ArrayList<>();
    kept.forEach(position -> telling.add(batch.column(position)));
    summed.forEach(column -> column.addZeros(batch, telling));
    counted.forEach(column -> column.addZeros(batch, telling));
    return alike.group(telling.toArray(Column[]::new), batch.size(), batch.size() / 2);
  }

  /** False if a sum might not fit its word. */
  private boolean addUp(Batch batch) {
    weights = LongArrays.grow(weights, alike.size(), 0);
    Arrays.fill(weights, 0, alike.size(), 0);
    int[] groups = alike.groups();
    long[] rowWeights = batch.weights();
    long bits = 0;
    for (int row = 0; row < batch.size(); row++) {
      weights[groups[row]] += rowWeights[row];
      bits |= Math.abs(rowWeights[row]);
    }
    int weightBits = Addends.bitLength(bits) + Addends.bitLength(batch.size());
    return weightBits < Long.SIZE
        && summed.stream().allMatch(column -> column.addUp(batch, alike, weightBits));
  }

  /** Makes each group's rows out of its first. False if they are more than half as many. */
  private boolean standIn(Batch batch) {
    sources.clear();
    for (int group = 0; group < alike.size(); group++) {
      boolean hasSums = hasSums(group);
      if (hasSums) {
        sources.add(alike.firstRow(group));
      }
      if (weights[group] != (hasSums ? 1 : 0)) {
        sources.add(alike.firstRow(group));
      }
    }
    if (2 * sources.size() > batch.size()) {
      return false;
    }
    out.gather(batch, sources.elements(), sources.size());
    int last = -1;
    for (int row = 0; row < out.size(); row++) {
      int group = alike.groups()[sources.getInt(row)];
      boolean isSums = group != last && hasSums(group);
      out.weights()[row] = isSums ? 1 : weights[group] - (group == last ? 1 : 0);
      for (int i = 0; i < summed.size(); i++) {
        summed.get(i).write(out, row, isSums ? summed.get(i).sum(group) : 0);
      }
      last = group;
    }
    return true;
  }

  private boolean hasSums(int group) {
    for (int i = 0; i < summed.size(); i++) {
      if (summed.get(i).sum(group) != 0) {
        return true;
      }
    }
    return false;
  }

  private void chargeArrays() {
    long bytes = alike.bytes() + (long) Long.BYTES * weights.length * (1 + summed.size());
    state.charge(bytes - charged);
    charged = bytes;
  }
}
