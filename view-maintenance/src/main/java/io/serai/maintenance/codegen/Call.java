package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.sql.function.Argument;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.util.List;

/**
 * A call of a routine, as a value or as a condition. Its loop sees only the rows at which no
 * operand is NULL, so a batch without NULLs pays nothing for them.
 */
final class Call extends Vector implements Condition {
  private final Vector[] operands;
  private final Column[] columns;
  private final Object[] helpers;
  private final Loop loop;
  private final Rows present = new Rows();

  /** Takes whether it will serve as a {@link Condition}, or else as a {@link Vector}. */
  Call(Expr.Call call, List<Vector> operands, boolean selects) {
    super(call.type());
    List<Argument> arguments = Argument.of(call);
    this.operands = operands.toArray(Vector[]::new);
    this.columns = new Column[operands.size()];
    this.helpers =
        arguments.stream()
            .filter(argument -> argument.role() == Argument.Role.HELPER)
            .map(argument -> argument.newHelper(call))
            .toArray();
    List<Boolean> constants = operands.stream().map(Vector::isConstant).toList();
    Routine routine = call.routine();
    this.loop =
        Loops.of(
            new LoopShape(routine.method(), routine.nullable(), arguments, constants, selects));
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    Rows complete = evaluateOperands(frame, rows);
    result.reset(frame.size());
    loop.run(
        columns,
        helpers,
        complete.positions(),
        complete.count(),
        result,
        present.positions(),
        frame);
    for (int i = 0; complete.count() < rows.count() && i < operands.length; i++) {
      takeNulls(columns[i], operands[i].mask(), rows);
    }
    return result;
  }

  @Override
  public Rows select(Frame frame, Rows rows) {
    Rows complete = evaluateOperands(frame, rows);
    int[] selected = present.reserve(complete.count());
    return present.first(
        loop.run(
            columns, helpers, complete.positions(), complete.count(), result, selected, frame));
  }

  /** Returns the rows at which no operand is NULL. */
  private Rows evaluateOperands(Frame frame, Rows rows) {
    Rows complete = rows;
    for (int i = 0; i < operands.length; i++) {
      columns[i] = operands[i].evaluate(frame, rows);
      complete = present.whereNull(false, complete, columns[i], operands[i].mask());
    }
    return complete;
  }
}
