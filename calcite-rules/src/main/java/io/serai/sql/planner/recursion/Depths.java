package io.serai.sql.planner.recursion;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.scalar.Scalars;
import io.serai.sql.planner.subquery.DependentJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;

/**
 * Carries the depth of a working table's row to the rows that are derived from it. An operator that
 * looks at several rows gets those of one depth at a time, as in one of PostgreSQL's rounds.
 */
final class Depths {
  private final int count;

  /** Carries the working table's last columns: its depth, after any that go along with it. */
  Depths(int count) {
    this.count = count;
  }

  /** The same rows as the binder made them, with those columns in front. */
  RelNode carriedThrough(RelNode node) {
    if (node instanceof WorkingTable) {
      List<RexNode> columns = Rexes.columns(node);
      columns.addAll(0, List.copyOf(columns.subList(columns.size() - count, columns.size())));
      return Rels.project(node, columns);
    }
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    if (inputs.stream().noneMatch(WorkingTable::isReadBy)) {
      throw Recursion.misplacedReference("within a subquery");
    }
    if (node instanceof Join || node instanceof MatchJoin) {
      return throughJoin(node);
    }
    if (inputs.size() > 1) {
      throw SeraiException.unsupported(
          "a set operation around the recursive reference of a WITH query");
    }
    return throughOne(node, carriedThrough(inputs.get(0)));
  }

  private RelNode throughOne(RelNode node, RelNode input) {
    IntUnaryOperator shift = at -> at + count;
    if (node instanceof Project project) {
      List<RexNode> outputs = new ArrayList<>(Scalars.move(project.getProjects(), shift));
      outputs.addAll(0, Rexes.columns(input).subList(0, count));
      return Rels.project(input, outputs);
    }
    if (node instanceof Filter filter) {
      return Rels.filter(input, Scalars.move(filter.getCondition(), shift));
    }
    if (node instanceof DependentJoin join) {
      return join.over(input, expression -> Scalars.move(expression, shift));
    }
    if (node instanceof Sort sort) {
      return TopN.separately(sort, input, count);
    }
    if (node instanceof Aggregate aggregate
        && aggregate.getAggCallList().isEmpty()
        && aggregate.getGroupCount() > 0) {
      return Rels.aggregate(input, aggregate.getGroupCount() + count, List.of());
    }
    if (node instanceof Separable operator && !operator.hasRowsForNoInput()) {
      return operator.separately(List.of(input), count);
    }
    throw SqlState.INVALID_RECURSION
        .error("aggregate functions are not allowed in a recursive query's recursive term")
        .hint("Aggregate in the query that reads the WITH query.");
  }

  private RelNode throughJoin(RelNode join) {
    List<RelNode> inputs = new ArrayList<>(join.getInputs());
    int side = WorkingTable.isReadBy(inputs.get(0)) ? 0 : 1;
    if (side == 0 && WorkingTable.isReadBy(inputs.get(1))) {
      throw Recursion.misplacedReference("more than once");
    }
    if (join instanceof MatchJoin outer && (side == 1 || outer.kind() == MatchJoin.Kind.FULL)) {
      throw Recursion.misplacedReference("within an outer join");
    }
    int depth = side == 0 ? 0 : inputs.get(0).getRowType().getFieldCount();
    inputs.set(side, carriedThrough(inputs.get(side)));
    IntUnaryOperator shift = at -> at < depth ? at : at + count;
    RelNode joined =
        join instanceof MatchJoin outer
            ? outer.with(inputs.get(0), inputs.get(1), Scalars.move(outer.conditions(), shift))
            : Rels.join(
                inputs.get(0), inputs.get(1), Scalars.move(((Join) join).getCondition(), shift));
    List<RexNode> columns = Rexes.columns(joined);
    Collections.rotate(columns.subList(0, depth + count), count);
    return Rels.project(joined, columns);
  }
}
