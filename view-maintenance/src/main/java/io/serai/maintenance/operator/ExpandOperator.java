package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.value.Value;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Expr;
import java.util.Arrays;
import java.util.List;

/**
 * Sends each row on once for each of several projections.
 *
 * <pre>Δ(π₁(R) ∪ … ∪ πₙ(R)) = π₁(ΔR) ∪ … ∪ πₙ(ΔR)</pre>
 *
 * <p>State: none. Work: the constants of each projection; columns are not copied.
 */
public final class ExpandOperator implements Operator {
  private final List<List<Expr>> projections;
  private final OperatorContext context;
  private final Column[] constants;
  private final Column[] columns;

  public ExpandOperator(ExpandNode plan, OperatorContext context) {
    this.projections = plan.projections();
    this.context = context;
    this.constants = plan.types().stream().map(Column::new).toArray(Column[]::new);
    this.columns = new Column[constants.length];
  }

  @Override
  public void accept(int input, Batch changes) {
    for (List<Expr> projection : projections) {
      for (int i = 0; i < columns.length; i++) {
        columns[i] =
            projection.get(i) instanceof Expr.Input column
                ? changes.column(column.position())
                : repeat(((Expr.Constant) projection.get(i)).value(), changes.size(), constants[i]);
      }
      context.output().accept(new Batch(columns, changes.weights(), changes.size()));
      context.checkIn();
    }
  }

  private static Column repeat(Value value, int rows, Column column) {
    Arrays.fill(column.reset(rows, value.heap()), 0, rows, value.word());
    for (int row = 0; value.isNull() && row < rows; row++) {
      column.setNull(row);
    }
    return column;
  }
}
