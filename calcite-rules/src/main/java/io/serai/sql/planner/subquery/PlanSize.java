package io.serai.sql.planner.subquery;

import io.serai.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;

/**
 * Refuses a plan that is too large as a tree, in which a node counts once for each path to it. Some
 * subqueries read their rows or their query more than once.
 */
public final class PlanSize {
  /** The stages and the engine visit a node once; only a few cheap proofs follow every path. */
  private static final long MAX_PLANNED = 50_000_000;

  private static final long MAX_EXPLAINED = 200_000;

  private final long limit;
  private final Map<RelNode, Long> sizes = new HashMap<>();

  private PlanSize(long limit) {
    this.limit = limit;
  }

  public static void check(RelNode root) {
    new PlanSize(MAX_PLANNED).of(root);
  }

  /** An explanation has lines for every path. */
  public static void checkExplained(RelNode root) {
    new PlanSize(MAX_EXPLAINED).of(root);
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
    if (size > limit) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("written out as a tree, the plan would have more than " + limit + " operators")
          .hint("Move the most deeply nested subqueries into materialized views of their own.");
    }
    sizes.put(node, size);
    return size;
  }
}
