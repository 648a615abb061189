package io.serai.sql.planner.subquery;

import io.serai.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/**
 * Refuses a plan that is too large once its subqueries are joins. Some read their rows or their
 * query more than once, and both Calcite and the engine walk a plan as a tree.
 */
public final class PlanSize {
  private static final long MAX_OPERATORS = 200_000;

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
    if (size > MAX_OPERATORS) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("the plan would have more than " + MAX_OPERATORS + " operators")
          .hint("Move the most deeply nested subqueries into materialized views of their own.");
    }
    sizes.put(node, size);
    return size;
  }
}
