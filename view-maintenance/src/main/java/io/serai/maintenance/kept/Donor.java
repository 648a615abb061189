package io.serai.maintenance.kept;

import com.google.common.collect.Streams;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An auxiliary view from which a new one of the same table can be filled, so that the source is not
 * read when a view loses or gains a column, or needs less than another.
 */
final class Donor {
  private final KeptTable table;
  private final Rows held;
  private final Map<Integer, Value> newColumns;

  /** An auxiliary view's input, with each column's id in place of its position. */
  private record Rows(List<Expr> conditions, List<Expr> outputs) {
    static @Nullable Rows of(PlanNode input) {
      PlanNode below = input instanceof PlanNode.Compute compute ? compute.input() : input;
      if (!(below instanceof PlanNode.Scan scan)) {
        return null;
      }
      List<Expr> columns =
          Streams.<Integer, Type, Expr>zip(
                  scan.selection().columnIds().stream(), scan.types().stream(), Expr.Input::new)
              .toList();
      return input instanceof PlanNode.Compute compute
          ? new Rows(over(columns, compute.conditions()), over(columns, compute.outputs()))
          : new Rows(List.of(), columns);
    }

    private static List<Expr> over(List<Expr> columns, List<Expr> expressions) {
      return expressions.stream()
          .map(
              it ->
                  it instanceof Expr.Input column
                      ? columns.get(column.position())
                      : Constants.withOperands(it, over(columns, it.operands())))
          .toList();
    }
  }

  private Donor(KeptTable table, Rows held, Map<Integer, Value> newColumns) {
    this.table = table;
    this.held = held;
    this.newColumns = newColumns;
  }

  /**
   * The wanted table's input as a plan over the donor's rows; null if those are not enough.
   *
   * @param newColumns by id, what all rows hold in the columns that are newer than the donor
   */
  static @Nullable PlanNode inputFrom(
      KeptTable donor, KeptTable wanted, Map<Integer, Value> newColumns) {
    Rows held = Rows.of(donor.input());
    Rows needed = Rows.of(wanted.input());
    boolean holdsItsInput = donor.upkeep() instanceof PlanNode.Scan && donor.reduction() == null;
    return held == null || needed == null || !holdsItsInput || wanted.reduction() != null
        ? null
        : new Donor(donor, held, newColumns).give(needed);
  }

  private @Nullable PlanNode give(Rows needed) {
    List<Expr> further = new ArrayList<>(needed.conditions());
    further.removeAll(held.conditions());
    if (!needed.conditions().containsAll(held.conditions())
        || !Stream.concat(further.stream(), needed.outputs().stream()).allMatch(this::gives)) {
      return null;
    }
    Layout layout = table.layout();
    PlanNode stored =
        new PlanNode.Scan(table.id(), Selection.of(layout.columnIds()), layout.types());
    return new PlanNode.Compute(stored, read(further), read(needed.outputs()));
  }

  private boolean gives(Expr needed) {
    return find(needed) != null
        || (!(needed instanceof Expr.Input) && needed.operands().stream().allMatch(this::gives));
  }

  private List<Expr> read(List<Expr> needed) {
    return needed.stream()
        .map(
            it ->
                Objects.requireNonNullElseGet(
                    find(it), () -> Constants.withOperands(it, read(it.operands()))))
        .toList();
  }

  private @Nullable Expr find(Expr needed) {
    int position = held.outputs().indexOf(needed);
    if (position >= 0) {
      return new Expr.Input(position, needed.type());
    }
    Value fill = needed instanceof Expr.Input column ? newColumns.get(column.position()) : null;
    return fill == null
        ? null
        : new Expr.Special(Expr.Form.RELABEL, List.of(new Expr.Literal(fill)), needed.type());
  }
}
