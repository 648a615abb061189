package io.serai.maintenance.sort;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.maintenance.operator.Operator;
import io.serai.sql.plan.PlanNode;
import java.util.Objects;

/** OFFSET and LIMIT over rows as they come, each counting as often as its weight says. */
final class Slice implements Operator {
  private final BatchSink sink;
  private final Batch out;
  private long toSkip;
  private long toSend;

  Slice(PlanNode.Sort plan, BatchSink sink) {
    this.sink = sink;
    this.out = Batch.of(plan.types());
    this.toSkip = plan.offset();
    this.toSend = Objects.requireNonNullElse(plan.limit(), Long.MAX_VALUE);
  }

  @Override
  public void accept(int input, Batch batch) {
    int[] rows = new int[batch.size()];
    long[] weights = new long[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size() && toSend > 0; row++) {
      long skipped = Math.min(toSkip, batch.weight(row));
      long sent = Math.min(toSend, batch.weight(row) - skipped);
      toSkip -= skipped;
      toSend -= sent;
      if (sent > 0) {
        rows[count] = row;
        weights[count++] = sent;
      }
    }
    out.gather(batch, rows, count);
    sink.accept(new Batch(out.columns(), weights, count));
  }

  @Override
  public boolean isSatisfied() {
    return toSend == 0 || sink.isSatisfied();
  }
}
