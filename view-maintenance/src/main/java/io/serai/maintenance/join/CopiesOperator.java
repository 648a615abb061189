package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Copies;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Multiplies each row's weight by its last column, for INTERSECT ALL and EXCEPT ALL.
 *
 * <pre>Δcopies(R) = copies(ΔR)</pre>
 *
 * <p>A row that goes from five copies to six arrives as −5 and +6, so only the net change is sent.
 * State: the step's distinct rows. Work for each changed row: one lookup.
 */
public final class CopiesOperator implements Operator {
  private final Consolidation net;
  private long[] weights = LongArrays.EMPTY_ARRAY;

  public CopiesOperator(Copies plan, OperatorContext context) {
    this.net = new Consolidation(plan.types(), context.state(), context.output());
  }

  @Override
  public void accept(int input, Batch changes) {
    int last = changes.width() - 1;
    weights = LongArrays.grow(weights, changes.size(), 0);
    for (int row = 0; row < changes.size(); row++) {
      weights[row] = Math.multiplyExact(changes.weight(row), changes.column(last).word(row));
    }
    net.accept(input, new Batch(Arrays.copyOf(changes.columns(), last), weights, changes.size()));
  }

  @Override
  public void finish() {
    net.finish();
  }
}
