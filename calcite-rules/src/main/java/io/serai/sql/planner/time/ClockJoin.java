package io.serai.sql.planner.time;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Turns the moments of a select into columns, each of a one-row input over the clock. */
final class ClockJoin {
  private static final StoredTable CLOCK =
      new StoredTable(Clock.RELATION, "the clock", Clock.LAYOUT, List.of("now"), Set.of());

  private final Select select;
  private final List<Expr.Moment> moments = new ArrayList<>();

  private ClockJoin(Select select) {
    this.select = select;
  }

  static Select of(Select select) {
    return new ClockJoin(select).join();
  }

  static boolean readsTime(RexNode expression) {
    return Rexes.momentOf(expression) != null
        || Scalars.operands(expression).stream().anyMatch(ClockJoin::readsTime);
  }

  private Select join() {
    List<RexNode> conditions = select.conditions().stream().map(this::overColumns).toList();
    List<RexNode> outputs = select.outputs().stream().map(this::overColumns).toList();
    List<RelNode> inputs = new ArrayList<>(select.inputs());
    moments.forEach(moment -> inputs.add(row(moment, inputs.get(0).getCluster())));
    return new Select(inputs, conditions, outputs);
  }

  private RexNode overColumns(RexNode expression) {
    Expr.Moment moment = Rexes.momentOf(expression);
    if (moment == null) {
      return Scalars.mapOperands(expression, this::overColumns);
    }
    if (!moments.contains(moment)) {
      moments.add(moment);
    }
    int first = select.offset(select.inputs().size());
    return Rexes.column(first + moments.indexOf(moment), moment.type());
  }

  /** The aggregate proves that there is one row, and is silent while a tick leaves it as it is. */
  private static RelNode row(Expr.Moment moment, RelOptCluster cluster) {
    Select clock = Select.from(new RelationScan(cluster, CLOCK));
    RexNode value = Exprs.toRex(moment.formula());
    Type type = moment.type();
    return type.hasOrder()
        ? new Grouping(clock, List.of(), List.of(Grouping.Call.keepingType(Aggregation.MAX, value)))
            .toRel()
        : clock.withOutputs(List.of(value)).toRel();
  }
}
