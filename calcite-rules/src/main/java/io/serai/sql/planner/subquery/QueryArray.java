package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.Unnest;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;

/** {@code ARRAY(query)}, as a query that has the array in its one row. */
public final class QueryArray {
  private QueryArray() {}

  /** For a query of one column. Elements that it leaves in no order are in the order of value. */
  public static RelNode of(RelNode query) {
    Select select = Select.merged(query);
    RelNode source = select.inputs().get(0);
    List<SortKey> keys = List.of();
    if (source instanceof Sort sort && select.inputs().size() == 1) {
      keys = SortKeys.of(sort.getCollation().getFieldCollations());
    } else if (source instanceof Unnest unnest && select.inputs().size() == 1) {
      source = unnest.numbered();
      keys = List.of(new SortKey(source.getRowType().getFieldCount() - 1, false, false));
      select = new Select(List.of(source), select.conditions(), select.outputs());
    }

    RexNode element = select.outputs().get(0);
    List<RexNode> arguments = new ArrayList<>(List.of(Scalars.TRUE, element));
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : keys) {
      order.add(new SortKey(arguments.size(), key.descending(), key.nullsFirst()));
      arguments.add(Rexes.column(source, key.position()));
    }
    Type type = RelTypes.typeOf(element).withoutModifiers();
    if (type.hasOrder()) {
      order.add(new SortKey(1, false, false));
    }
    Type array = type.isArray() ? type : Type.arrayOf(type);
    Grouping.Builder group = new Grouping.Builder(select, List.of());
    RexNode elements =
        group.add(new Grouping.Call(Aggregation.ARRAY_AGG, arguments, false, order, array));
    RexNode empty = Exprs.toRex(Constants.fold(Functions.array(array, List.of())));
    return group.build(List.of(Rexes.coalesce(array, List.of(elements, empty))));
  }
}
