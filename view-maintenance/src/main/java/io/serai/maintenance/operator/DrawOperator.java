package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.sql.function.Evaluator;
import io.serai.sql.plan.DrawNode;
import java.util.concurrent.locks.LockSupport;

/**
 * Calls a volatile function once for each copy of each row.
 *
 * <pre>Δ draw(R) = draw(ΔR), where ΔR ≥ 0</pre>
 *
 * <p>It keeps no state, so it cannot take a row back. The work for a row is its weight.
 */
public final class DrawOperator implements Operator {
  private static final double NANOS_PER_SECOND = 1e9;

  /** How long a sleep may go without looking for a cancellation. */
  private static final long NAP_NANOS = 10_000_000;

  private final boolean sleeps;
  private final OperatorContext context;
  private final Evaluator function;
  private final Batch out;

  public DrawOperator(DrawNode plan, OperatorContext context) {
    this.sleeps = plan.sleeps();
    this.context = context;
    this.function = new Evaluator(plan.call());
    this.out = Batch.of(plan.types());
  }

  @Override
  public void accept(int input, Batch changes) {
    for (int row = 0; row < changes.size(); row++) {
      if (changes.weight(row) < 0) {
        throw SeraiException.unsupported(
            "a volatile function over rows that the query later takes back");
      }
      for (long copy = 0; copy < changes.weight(row) && !isSatisfied(); copy++) {
        append(changes, row);
        if (sleeps || out.isFull()) {
          flush();
        }
      }
    }
    flush();
  }

  @Override
  public boolean isSatisfied() {
    return context.output().isSatisfied();
  }

  private void append(Batch changes, int row) {
    int width = changes.width();
    for (int i = 0; i < width; i++) {
      out.column(i).append(changes.column(i), row);
    }
    if (sleeps && changes.column(width - 1).isNull(row)) {
      out.column(width).appendNull();
    } else {
      long argument = sleeps ? changes.column(width - 1).word(row) : 0;
      sleep(Double.longBitsToDouble(argument));
      function.run(argument, function.heap());
      out.column(width).append(function.word(), function.heap());
    }
    out.endRow(1);
  }

  private void sleep(double seconds) {
    long nanos = (long) (seconds * NANOS_PER_SECOND);
    long start = nanos > 0 ? System.nanoTime() : 0;
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      context.checkIn();
      LockSupport.parkNanos(Math.min(left, NAP_NANOS));
    }
  }

  private void flush() {
    try {
      context.output().accept(out);
    } finally {
      out.clear();
    }
  }
}
