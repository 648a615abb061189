package io.serai.sql.planner.subquery;

import io.serai.core.error.SqlState;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Refuses a query before any rule runs if its subqueries would be copied too often. NOT IN reads
 * its query once for each way to meet a NULL, so nesting multiplies them.
 */
public final class SubqueryCopies {
  private static final long MAX_COPIES = 20_000;
  private static final AnyRule ANY = new AnyRule();

  private final Map<RelNode, Long> counts = new HashMap<>();

  private SubqueryCopies() {}

  public static void check(RelNode root) {
    new SubqueryCopies().in(root);
  }

  private long in(RelNode node) {
    Long known = counts.get(node);
    if (known != null) {
      return known;
    }
    RelNode expanded = Objects.requireNonNullElse(ANY.apply(node), node);
    Select select = Select.of(expanded);
    long count = 0;
    if (select != null) {
      count = in(select.conditions()) + in(select.outputs());
    } else if (expanded instanceof MatchJoin join) {
      count = in(join.conditions());
    } else if (expanded instanceof DependentJoin join) {
      count = in(join.query());
    }
    for (RelNode input : select == null ? expanded.getInputs() : select.inputs()) {
      count += in(input);
    }
    if (count > MAX_COPIES) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("the plan would join more than " + MAX_COPIES + " subqueries")
          .hint("Write nested NOT IN as NOT EXISTS, or declare its columns NOT NULL.");
    }
    counts.put(node, count);
    return count;
  }

  private long in(List<RexNode> expressions) {
    long count = 0;
    for (RexNode expression : expressions) {
      count +=
          expression instanceof RexSubQuery subquery
              ? 1 + in(subquery.rel)
              : in(Scalars.operands(expression));
    }
    return count;
  }
}
