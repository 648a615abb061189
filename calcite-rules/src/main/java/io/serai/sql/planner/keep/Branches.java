package io.serai.sql.planner.keep;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A union whose branches all start with group keys. Any other column is NULL in all but one. */
final class Branches {
  private final int keys;
  private final List<Select> branches = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();

  private record Column(int branch, RexNode value) {}

  Branches(int keys) {
    this.keys = keys;
  }

  /**
   * Adds a branch, and returns what gives the union's column for a value over its inputs.
   *
   * @param keyed has the keys as its outputs
   */
  UnaryOperator<RexNode> add(Select keyed) {
    int branch = branches.size();
    branches.add(keyed);
    return value -> {
      Column column = new Column(branch, value);
      if (!columns.contains(column)) {
        columns.add(column);
      }
      return Rexes.column(keys + columns.indexOf(column), RelTypes.typeOf(value));
    };
  }

  /** The union's groups, with calls over its columns. */
  Grouping grouped(List<Grouping.Call> calls) {
    List<RelNode> inputs = new ArrayList<>();
    for (Select branch : branches) {
      List<RexNode> outputs = new ArrayList<>(branch.outputs());
      for (Column column : columns) {
        outputs.add(
            column.branch == inputs.size()
                ? column.value
                : Scalars.nullOf(RelTypes.typeOf(column.value)));
      }
      inputs.add(branch.withOutputs(outputs).toRel());
    }
    Select union = Select.from(Rels.union(inputs));
    return new Grouping(union, union.outputs().subList(0, keys), calls);
  }
}
