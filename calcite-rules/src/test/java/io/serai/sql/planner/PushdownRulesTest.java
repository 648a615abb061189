package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.planner.pushdown.ImpliedFilterRule;
import io.serai.sql.planner.pushdown.PushIntoAggregateRule;
import io.serai.sql.planner.pushdown.PushIntoJoinRule;
import io.serai.sql.planner.pushdown.PushIntoSortRule;
import io.serai.sql.planner.pushdown.PushIntoUnionRule;
import org.junit.jupiter.api.Test;

/** Filters move towards the scans. */
class PushdownRulesTest extends RuleTestBase {
  @Test
  void anOrImpliesAFilterOnEachInput() {
    ImpliedFilterRule rule = new ImpliedFilterRule();
    assertRewrites(
        rule,
        merged("SELECT k FROM r, bag WHERE (x = 1 AND v = 2) OR (x = 2 AND v = 1)"),
        "⋈[($1 = 1 AND $2 = 2) OR ($1 = 2 AND $2 = 1), $1 = 1 OR $1 = 2, $2 = 2 OR $2 = 1 → $0](r, bag)");
    assertLeaves(rule, merged("SELECT k FROM r, bag WHERE x = 1 OR v = 1"));
  }

  @Test
  void aFilterReachesEveryInputOfItsClass() {
    PushIntoJoinRule rule = new PushIntoJoinRule();
    assertRewrites(
        rule,
        merged("SELECT x FROM r, s, bag WHERE r.k = r_k AND r_k = v AND r.k < 5"),
        "⋈[$0 = $3, $3 = $5 → $1](σ[$0 < 5](r), σ[$1 < 5](s), σ[$0 < 5](bag))");
    assertLeaves(rule, merged("SELECT x FROM r, bag WHERE k = v AND 1 / x > 0"));
  }

  @Test
  void aFilterOnPlainKeysEntersAnAggregate() {
    PushIntoAggregateRule rule = new PushIntoAggregateRule();
    assertRewrites(
        rule,
        merged("SELECT v FROM bag GROUP BY v HAVING v > 0 AND count(*) > 1 AND 1 / v > 0"),
        "π[$0](σ[$1 > 1 AND (1 / $0) > 0](γ[$0; count()](σ[$0 > 0](bag))))");
    assertLeaves(rule, merged("SELECT n FROM wide GROUP BY n HAVING n::text = '1.0'"));
    assertLeaves(rule, merged("SELECT count(*) FROM bag HAVING 1 / 0 = 1"));
  }

  @Test
  void aFilterEntersEachBranch() {
    PushIntoUnionRule rule = new PushIntoUnionRule();
    assertRewrites(
        rule,
        merged("SELECT * FROM (TABLE bag UNION ALL SELECT x FROM r) t WHERE v > 0"),
        "union(σ[$0 > 0](bag), π[$1](σ[$1 > 0](r)))");
    assertLeaves(rule, merged("TABLE bag UNION ALL SELECT x FROM r WHERE x > 0"));
  }

  @Test
  void aFilterEntersASortButNotALimit() {
    PushIntoSortRule rule = new PushIntoSortRule();
    assertRewrites(
        rule, merged("SELECT * FROM (TABLE bag ORDER BY v) t WHERE v > 0"), "sort(σ[$0 > 0](bag))");
    assertLeaves(rule, merged("SELECT * FROM (TABLE bag ORDER BY v LIMIT 2) t WHERE v > 0"));
  }

  @Test
  void unusedColumnsAndCallsGoWithTheirErrors() {
    assertThat(algebra(pruned("SELECT n FROM (SELECT count(*) AS n, sum(1 / x) FROM r) t")))
        .isEqualTo("γ[; count()](π[](r))");
    assertThat(algebra(pruned("SELECT y FROM r JOIN s ON r.k = r_k")))
        .isEqualTo("⋈[$0 = $1 → $2](π[$0](r), π[$1, $2](s))");
  }
}
