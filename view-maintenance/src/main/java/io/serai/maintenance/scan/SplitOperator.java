package io.serai.maintenance.scan;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Split}. While its state fits the heap, one instance of the operator, the
 * <i>first</i>, gets all rows. From then on, those of most keys wait in {@link Parts}, and at the
 * end each part gets an instance of its own.
 *
 * <p>The first instance of an aggregate or a top-N goes on with the keys that it has seen. That of
 * a join or a window is given nothing until an input has ended or proved too large; it then keeps
 * one part, so that a LIMIT can be met early, and the rows that are sure to find no partner.
 *
 * <p>State: the operator's, for the first instance or for a part on each thread. Work: a hash for
 * each row, and writing and reading those that wait. A part that is still too large spills.
 */
public final class SplitOperator implements Operator {
  /** An index or a tree takes about this many times what its rows take in batches. */
  private static final int STATE_PER_ROW_BYTE = 3;

  /** An aggregate of fewer rows is done before it would have set up its {@link SeenKeys}. */
  private static final int FEW_BYTES = 1 << 16;

  private final Split plan;
  private final OperatorContext context;
  private final List<Input> inputs = new ArrayList<>();
  private final StateStore firstState;
  private final Dataflow first;
  private final Output firstOutput;

  /** Those of an aggregate's first instance, or those that wait for their partners in a join. */
  private @Nullable SeenKeys seen;

  private Phase phase = Phase.HOLDING;
  private long[] hashes = LongArrays.EMPTY_ARRAY;
  private int[] partOfRow = IntArrays.EMPTY_ARRAY;

  private enum Phase {
    /** Rows are kept back until it is clear how many they are. */
    HOLDING,
    /** All go to the first instance. */
    WHOLE,
    SPLIT
  }

  private final class Input {
    final int number = inputs.size();
    final List<Type> types = plan.inputs().get(number).types();
    final RowProgram key = RowPrograms.compile(types, List.of(), plan.keys().get(number));
    final List<Batch> held = firstState.batchList();
    final Parts parts = new Parts(types, context.state());
    boolean hasEnded;
  }

  public SplitOperator(Split plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    this.firstState = context.state().child();
    this.first = Dataflow.nestedOnce(firstState, context::checkIn);
    this.firstOutput = first.add(plan.whole(), context.output());
    plan.inputs().forEach(input -> inputs.add(new Input()));
  }

  @Override
  public void accept(int number, Batch rows) {
    Input input = inputs.get(number);
    if (phase != Phase.HOLDING) {
      route(input, rows);
      return;
    }
    input.held.add(rows);
    long held = firstState.bytes();
    if (plan.keepsRows() ? firstState.wouldSpill(STATE_PER_ROW_BYTE * held) : held > FEW_BYTES) {
      phase = plan.keepsRows() ? Phase.SPLIT : Phase.WHOLE;
      inputs.forEach(this::release);
    }
  }

  @Override
  public void endInput(int number) {
    Input input = inputs.get(number);
    phase = phase == Phase.HOLDING ? Phase.WHOLE : phase;
    input.hasEnded = true;
    release(input);
    input.parts.end();
    first.endInput(number);
    firstOutput.throwIfFailed();
    inputs.forEach(this::release);
  }

  @Override
  public void finish() {
    first.finishStep();
    firstOutput.throwIfFailed();
    closeFirst();
    if (phase == Phase.SPLIT && !context.output().isSatisfied()) {
      new Team(new Turns(), context).run(plan.anyOrder());
    }
    inputs.forEach(input -> input.parts.close());
  }

  @Override
  public void close() {
    closeFirst();
    inputs.forEach(input -> input.parts.close());
  }

  private void closeFirst() {
    first.close();
    firstState.close();
    seen = null;
  }

  private void release(Input input) {
    input.held.forEach(rows -> route(input, rows));
    input.held.clear();
  }

  private void route(Input input, Batch rows) {
    if (phase == Phase.SPLIT) {
      assignParts(input, rows);
      push(input, input.parts.add(rows, partOfRow));
      return;
    }
    push(input, rows);
    if (!plan.keepsRows() && !input.hasEnded) {
      SeenKeys keys = hash(input, rows);
      for (int row = 0; row < rows.size(); row++) {
        keys.add(hashes[row]);
      }
      phase = firstState.wouldSpill(firstState.bytes()) ? Phase.SPLIT : phase;
    }
  }

  private void assignParts(Input input, Batch rows) {
    SeenKeys keys = hash(input, rows);
    boolean isJoin = inputs.size() > 1;
    boolean arePartnersKnown = isJoin && inputs.get(1 - input.number).hasEnded;
    boolean keepsRows = plan.keepsRows();
    partOfRow = IntArrays.grow(partOfRow, rows.size(), 0);
    for (int row = 0; row < rows.size(); row++) {
      long hash = hashes[row];
      int part = (int) (hash >>> (Long.SIZE - Parts.BITS));
      boolean stays =
          keepsRows ? part == 0 || (arePartnersKnown && !keys.mayHold(hash)) : keys.mayHold(hash);
      if (isJoin && !arePartnersKnown) {
        keys.add(hash);
      }
      partOfRow[row] = stays ? Parts.NONE : part;
    }
  }

  /** Fills {@link #hashes}, and returns the set to keep them in. */
  private SeenKeys hash(Input input, Batch rows) {
    hashes = LongArrays.grow(hashes, rows.size(), 0);
    Hashes.ofRows(input.key.run(rows, context.errors()).columns(), rows.size(), hashes);
    if (seen == null) {
      seen = new SeenKeys(firstState);
    }
    return seen;
  }

  private void push(Input input, Batch rows) {
    if (!rows.isEmpty()) {
      first.push(input.number, rows);
      firstOutput.throwIfFailed();
    }
  }

  /** Gives each part to the next thread that asks. */
  private final class Turns implements Team.Work {
    private final AtomicInteger next = new AtomicInteger();

    @Override
    public boolean isTaken() {
      return next.get() >= Parts.COUNT;
    }

    @Override
    public void takeSome(BatchSink sink, StateStore state, Runnable checkIn, Runnable between) {
      int part = next.getAndIncrement();
      if (part < Parts.COUNT && inputs.stream().anyMatch(input -> !input.parts.isEmpty(part))) {
        Dataflow.runOnce(
            plan.whole(),
            (input, selection, rows) -> inputs.get((int) input).parts.send(part, rows),
            sink,
            (nanos, rows) -> {
              checkIn.run();
              between.run();
            },
            state);
      }
    }
  }
}
