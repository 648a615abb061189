package io.serai.maintenance.index;

import com.google.common.math.LongMath;
import io.serai.core.column.Batch;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Enough;

/** Ends the walk of an index, in a query. State: one count. Work: one addition for each row. */
public final class EnoughOperator implements Operator {
  private final OperatorContext context;
  private long missing;

  public EnoughOperator(Enough plan, OperatorContext context) {
    this.context = context;
    this.missing = plan.rows();
  }

  @Override
  public void accept(int input, Batch rows) {
    for (int row = 0; row < rows.size(); row++) {
      missing = LongMath.saturatedSubtract(missing, rows.weight(row));
    }
    context.output().accept(rows);
  }

  @Override
  public boolean isSatisfied() {
    return missing <= 0;
  }
}
