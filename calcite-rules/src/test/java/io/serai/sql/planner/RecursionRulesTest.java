package io.serai.sql.planner;

import io.serai.sql.planner.recursion.DeltaRecursionRule;
import io.serai.sql.planner.rel.Delta;
import org.junit.jupiter.api.Test;

class RecursionRulesTest extends RuleTestBase {
  @Test
  void aRecursionFollowsTheChangeOfItsBody() {
    String recursion = "WITH RECURSIVE w AS (TABLE bag %s SELECT x FROM w JOIN r ON k = v) TABLE w";
    String body = "union(π[$0, 0](bag), ⋈[$2 = $0 → $3, $1 + 1](workingtable(), r))";
    DeltaRecursionRule rule = new DeltaRecursionRule();
    assertRewrites(
        rule, new Delta(merged(recursion.formatted("UNION ALL"))), "recursion(Δ(" + body + "))");
    assertRewrites(
        rule,
        new Delta(merged(recursion.formatted("UNION"))),
        "recursion(Δ(γ[$0; min($1)](" + body + ")))");
    assertLeaves(rule, new Delta(merged("WITH RECURSIVE w AS (TABLE bag) TABLE w")));
  }
}
