package io.serai.sql.planner;

import io.serai.sql.planner.delta.DeltaUnnestRule;
import io.serai.sql.planner.pushdown.PushIntoUnnestRule;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.subquery.PaddedUnnestRule;
import org.junit.jupiter.api.Test;

class UnnestRulesTest extends RuleTestBase {
  private static final String SERIES = "SELECT v, generate_series(1, v) n FROM bag";

  @Test
  void expandingIsLinear() {
    DeltaUnnestRule rule = new DeltaUnnestRule();
    assertRewrites(rule, new Delta(merged(SERIES)), "unnest(Δ(π[$0, 1, $0](bag)))");
    assertLeaves(rule, new Delta(merged("SELECT v + 1 FROM bag")));
  }

  @Test
  void aConditionGoesBelowUnlessItReadsTheFunction() {
    PushIntoUnnestRule rule = new PushIntoUnnestRule();
    String rows = "SELECT * FROM (" + SERIES + ") t WHERE ";
    assertRewrites(rule, merged(rows + "v > 1"), "unnest(π[$0, 1, $0](σ[$0 > 1](bag)))");
    assertLeaves(rule, merged(rows + "n > 1"));
  }

  @Test
  void aLeftJoinWithoutAConditionIsLeftToTheFunction() {
    PaddedUnnestRule rule = new PaddedUnnestRule();
    String join = "SELECT * FROM bag LEFT JOIN generate_series(1, v) n ON ";
    assertRewrites(rule, bound(join + "true"), "dependentjoin(bag)");
    assertLeaves(rule, bound(join + "n > 1"));
  }
}
