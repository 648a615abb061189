package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators for which Δf(R) = f(ΔR). They keep no state, and visit each changed row once. */
public final class LinearOperators {
  private LinearOperators() {}

  public static Operator compute(PlanNode.Compute plan, OperatorContext context) {
    int[] chosen =
        plan.conditions().isEmpty() ? columnsOf(plan.outputs(), plan.input().types()) : null;
    if (chosen != null) {
      return (input, changes) -> context.output().accept(changes.select(chosen));
    }
    RowProgram program =
        RowPrograms.compile(
            plan.input().types(), plan.conditions(), plan.outputs(), context::checkIn);
    return (input, changes) -> context.output().accept(program.run(changes, context.errors()));
  }

  /** Null unless all the outputs are columns of the input as they are. */
  private static int @Nullable [] columnsOf(List<Expr> outputs, List<Type> input) {
    int[] positions = new int[outputs.size()];
    for (int i = 0; i < positions.length; i++) {
      if (!(outputs.get(i) instanceof Expr.Input column
          && column.type().equals(input.get(column.position())))) {
        return null;
      }
      positions[i] = column.position();
    }
    return positions;
  }

  /** Sends on whatever comes, from any input. */
  public static Operator passThrough(PlanNode plan, OperatorContext context) {
    return (input, changes) -> context.output().accept(changes);
  }

  public static Operator negate(PlanNode.Negate plan, OperatorContext context) {
    return (input, changes) -> context.output().accept(negated(changes));
  }

  /** Sends its rows in the first step, and nothing after. */
  public static Operator constant(PlanNode.Constant plan, OperatorContext context) {
    return new Operator() {
      @Override
      public void accept(int input, Batch changes) {
        throw new IllegalStateException("constant rows have no input");
      }

      @Override
      public void finish() {
        Batch out = Batch.of(plan.types());
        for (List<Value> row : plan.rows()) {
          for (int i = 0; i < row.size(); i++) {
            row.get(i).appendTo(out.column(i));
          }
          out.endRow(1);
          if (out.isFull()) {
            context.output().accept(out);
            out.clear();
          }
        }
        context.output().accept(out);
      }
    };
  }

  /** The same columns, with the weights negated. */
  public static Batch negated(Batch batch) {
    long[] weights = new long[batch.size()];
    for (int row = 0; row < weights.length; row++) {
      weights[row] = -batch.weight(row);
    }
    return new Batch(batch.columns(), weights, batch.size());
  }
}
