package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows whose column lies between two values, or on one. An end that is null is open. */
record Range(int position, Type type, @Nullable Value low, @Nullable Value high)
    implements Restriction {

  /** From the least to the greatest value in the first column of some rows, NULL apart. */
  static Range around(int position, Type type, Supply values) {
    Ordering order = Ordering.of(type);
    @Nullable Value[] ends = new Value[2];
    values.sendTo(
        batch -> {
          Column column = batch.column(0);
          for (int row = 0; row < batch.size(); row++) {
            if (!column.isNull(row)) {
              ends[0] =
                  isAtLeast(order, column, row, ends[0], false) ? ends[0] : Value.of(column, row);
              ends[1] =
                  isAtMost(order, column, row, ends[1], false) ? ends[1] : Value.of(column, row);
            }
          }
        });
    return new Range(position, type, ends[0], ends[1]);
  }

  Range upTo() {
    return new Range(position, type, null, high);
  }

  Range onwards() {
    return new Range(position, type, low, null);
  }

  @Override
  public List<Integer> positions() {
    return List.of(position);
  }

  @Override
  public boolean isNothing() {
    return low != null
        && high != null
        && Ordering.of(type).compare(low.word(), low.heap(), high.word(), high.heap()) > 0;
  }

  @Override
  public boolean rejectsNull(int at) {
    return true;
  }

  @Override
  public IntPredicate test(Batch batch) {
    Ordering order = Ordering.of(type);
    Column column = batch.column(position);
    return row ->
        !column.isNull(row)
            && isAtLeast(order, column, row, low, true)
            && isAtMost(order, column, row, high, true);
  }

  @Override
  public List<Restriction> through(IntFunction<@Nullable Expr> outputs, Workspace space) {
    Expr output = outputs.apply(position);
    if (output == null) {
      return List.of();
    }
    Origin origin = Origin.of(output, true);
    Range below =
        origin.value() instanceof Expr.Input input
            ? new Range(input.position(), input.type(), low, high)
            : Monotone.undo(origin.value(), this);
    List<Restriction> found = new ArrayList<>(Conditions.restrictions(origin.guards(), space));
    if (below != null) {
      found.add(below);
    }
    return found;
  }

  private static boolean isAtLeast(
      Ordering order, Column column, int row, @Nullable Value end, boolean ifOpen) {
    return end == null
        ? ifOpen
        : order.compare(column.word(row), column.heap(), end.word(), end.heap()) >= 0;
  }

  private static boolean isAtMost(
      Ordering order, Column column, int row, @Nullable Value end, boolean ifOpen) {
    return end == null
        ? ifOpen
        : order.compare(column.word(row), column.heap(), end.word(), end.heap()) <= 0;
  }
}
