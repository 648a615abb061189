package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the first subquery of a filter or a projection by columns that are joined to its rows.
 */
abstract class SubqueryRule extends Rule<RelNode> {
  private final SqlKind kind;

  /** The rows, each once and with more columns after its own, and the subquery's value there. */
  record Joined(RelNode rows, RexNode value) {}

  SubqueryRule(SqlKind kind) {
    super(RelNode.class);
    this.kind = kind;
  }

  abstract Joined join(RelNode rows, Occurrence occurrence);

  /** Joins the only row of a relation, over whose columns an expression is given. */
  static Joined crossJoin(RelNode rows, RelNode oneRow, RexNode value) {
    int offset = rows.getRowType().getFieldCount();
    return new Joined(
        Rels.join(rows, oneRow, Scalars.TRUE), Scalars.move(value, column -> column + offset));
  }

  @Override
  protected final @Nullable RelNode rewrite(RelNode node) {
    if (node instanceof Project project) {
      return replaceFirst(project.getInput(), project.getProjects(), null);
    }
    if (!(node instanceof Filter filter) || Occurrence.first(filter.getCondition()) == null) {
      return null;
    }
    // The other conditions go first: they may be what keeps an operand from failing.
    List<RexNode> plain = new ArrayList<>();
    List<RexNode> rest = new ArrayList<>();
    for (RexNode condition : Conditions.conjuncts(filter.getCondition())) {
      boolean waits =
          Occurrence.first(condition) != null || (!rest.isEmpty() && Scalars.canFail(condition));
      (waits ? rest : plain).add(condition);
    }
    return replaceFirst(
        Select.filter(filter.getInput(), plain), List.of(Rexes.and(rest)), Rexes.columns(filter));
  }

  /** The expressions are a projection's, unless they are the condition on the given outputs. */
  private @Nullable RelNode replaceFirst(
      RelNode rows, List<RexNode> expressions, @Nullable List<RexNode> outputs) {
    for (int i = 0; i < expressions.size(); i++) {
      Occurrence occurrence = Occurrence.first(expressions.get(i));
      if (occurrence == null) {
        continue;
      }
      if (!occurrence.subquery().isA(kind)) {
        return null;
      }
      Joined joined = join(rows, occurrence);
      List<RexNode> replaced = new ArrayList<>(expressions);
      replaced.set(i, occurrence.replace().apply(joined.value()));
      return outputs == null
          ? Rels.project(joined.rows(), replaced)
          : Rels.project(Select.filter(joined.rows(), replaced), outputs);
    }
    return null;
  }
}
