package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.sql.function.set.Generator;
import io.serai.sql.plan.UnnestNode;
import java.util.Arrays;
import java.util.List;

/**
 * Sends the rows of set-returning functions, each with the weight of the row that it came from.
 *
 * <pre>Δ unnest(R) = unnest(ΔR)</pre>
 *
 * <p>It keeps no state, and holds one batch however large a set is. The work for a changed row is
 * the number of rows that it expands to. A set that fails midway has sent the same rows each time,
 * so they and the error are retracted together.
 */
public final class UnnestOperator implements Operator {
  private final UnnestNode plan;
  private final OperatorContext context;
  private final int passed;
  private final Generator[] generators;
  private final boolean[] hasRow;
  private final Batch out;

  /** The input row of each output row. Its columns are gathered, so no long value is copied. */
  private final int[] origins = new int[Batch.TARGET_ROWS];

  public UnnestOperator(UnnestNode plan, OperatorContext context) {
    List<Type> input = plan.input().types();
    this.plan = plan;
    this.context = context;
    this.generators = new Generator[plan.zones().size()];
    this.passed = input.size() - generators.length;
    this.hasRow = new boolean[generators.length];
    this.out = Batch.of(plan.types());
    Arrays.setAll(generators, i -> Generator.of(input.get(passed + i), plan.zones().get(i)));
  }

  @Override
  public void accept(int input, Batch changes) {
    for (int row = 0; row < changes.size(); row++) {
      if (!expand(changes, row)) {
        return;
      }
    }
    flush(changes);
  }

  /** Returns false if no more rows are wanted. */
  private boolean expand(Batch changes, int row) {
    long number = 0;
    while (advance(changes, row, number == 0)) {
      append(changes, row, ++number);
      if (out.isFull() && !flush(changes)) {
        return false;
      }
    }
    if (number == 0 && plan.padded()) {
      append(changes, row, 0);
    }
    return !out.isFull() || flush(changes);
  }

  /** Moves every set that has not ended to its next row, and returns whether any has one. */
  private boolean advance(Batch changes, int row, boolean isFirst) {
    boolean any = false;
    try {
      for (int i = 0; i < generators.length; i++) {
        if (isFirst) {
          Column sets = changes.column(passed + i);
          generators[i].start(sets.word(row), sets.heap());
        }
        hasRow[i] = (isFirst || hasRow[i]) && generators[i].advance();
        any |= hasRow[i];
      }
      return any;
    } catch (SeraiException error) {
      context.errors().add(error.problem(), changes.weight(row));
      Arrays.fill(hasRow, false);
      return false;
    }
  }

  private void append(Batch changes, int row, long number) {
    origins[out.size()] = row;
    for (int i = 0; i < generators.length; i++) {
      if (hasRow[i]) {
        generators[i].appendTo(out.column(passed + i));
      } else {
        out.column(passed + i).appendNull();
      }
    }
    if (plan.numbered() && number == 0) {
      out.column(out.width() - 1).appendNull();
    } else if (plan.numbered()) {
      out.column(out.width() - 1).append(number);
    }
    out.endRow(changes.weight(row));
  }

  /** Sending also notices cancellation. Returns whether more rows are wanted. */
  private boolean flush(Batch changes) {
    for (int i = 0; i < passed; i++) {
      out.column(i).gather(changes.column(i), origins, out.size());
    }
    try {
      context.output().accept(out);
    } finally {
      out.clear();
    }
    return !context.output().isSatisfied();
  }
}
