package io.serai.sql.planner.subquery;

import io.serai.core.error.SqlState;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Refuses a query whose plan would be too large, before any rule runs. A mark join's delta reads
 * its inputs three times, and both Calcite and the engine walk a plan as a tree.
 */
public final class PlanSize {
  private static final long MAX_OPERATORS = 100_000;
  private static final int MARK_JOIN_READINGS = 3;

  /** About how many operators join a subquery to its rows. */
  private static final int PER_SUBQUERY = 3;

  private final Map<RelNode, Long> sizes = new HashMap<>();

  private PlanSize() {}

  public static void check(RelNode root) {
    new PlanSize().of(root);
  }

  private long of(RelNode node) {
    Long known = sizes.get(node);
    if (known != null) {
      return known;
    }
    long size = 1;
    for (RelNode input : node.getInputs()) {
      size += of(input);
    }
    if (node instanceof Project project) {
      for (RexNode output : project.getProjects()) {
        size = withSubqueries(size, output, false);
      }
    } else if (node instanceof Filter || node.getInputs().size() > 1) {
      Select select = Select.of(node);
      for (int i = 0; select != null && i < select.conditions().size(); i++) {
        size = withSubqueries(size, select.conditions().get(i), true);
      }
    }
    sizes.put(node, checked(size));
    return size;
  }

  private long withSubqueries(long rows, RexNode expression, boolean mustBeTrue) {
    long size = rows;
    for (RexNode operand : Scalars.operands(expression)) {
      size = withSubqueries(size, operand, false);
    }
    if (!(expression instanceof RexSubQuery subquery)) {
      return size;
    }
    size += of(subquery.rel) + PER_SUBQUERY;
    return checked(subquery.isA(SqlKind.IN) && !mustBeTrue ? MARK_JOIN_READINGS * size : size);
  }

  private static long checked(long size) {
    if (size > MAX_OPERATORS) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("the plan would have more than " + MAX_OPERATORS + " operators")
          .hint("Move some of the IN and NOT IN subqueries into materialized views of their own.");
    }
    return size;
  }
}
