package io.serai.sql.planner;

import io.serai.sql.planner.join.EitherKeyRule;
import io.serai.sql.planner.order.ViewOrderRule;
import io.serai.sql.planner.simplify.CommonFactorRule;
import io.serai.sql.planner.simplify.EmptyRule;
import io.serai.sql.planner.simplify.FlattenJoinRule;
import io.serai.sql.planner.simplify.FoldConstantsRule;
import io.serai.sql.planner.simplify.LateProjectionRule;
import io.serai.sql.planner.simplify.MergeRule;
import io.serai.sql.planner.simplify.NarrowComparisonRule;
import io.serai.sql.planner.simplify.NormalizeConditionsRule;
import io.serai.sql.planner.simplify.SelfJoinRule;
import org.junit.jupiter.api.Test;

/** Rewrites that need no statistics. */
class SimplifyRulesTest extends RuleTestBase {
  @Test
  void selectsMerge() {
    MergeRule rule = new MergeRule();
    assertRewrites(
        rule,
        bound("SELECT q FROM (SELECT k + x AS q, 1 / x FROM r WHERE x > 0) t WHERE q < 9"),
        "π[$0 + $1](σ[$1 > 0 AND ($0 + $1) < 9](r))");
    assertLeaves(rule, bound("SELECT x FROM r WHERE x > 0"));
  }

  @Test
  void joinsFlatten() {
    FlattenJoinRule rule = new FlattenJoinRule();
    assertRewrites(
        rule,
        bound(
            "SELECT q FROM (SELECT k, 1 / x AS q FROM r) t JOIN s ON t.k = r_k JOIN bag ON y = v"),
        "⋈[$0 = $3, $4 = $5 → 1 / $1](r, s, bag)");
    assertRewrites(
        rule, bound("SELECT k FROM r JOIN (VALUES (5)) one (v) ON x = v"), "π[$0](σ[$1 = 5](r))");
    assertLeaves(
        rule, merged("SELECT * FROM r, (SELECT v FROM bag GROUP BY v HAVING count(*) > 1) t"));
  }

  @Test
  void constantsFoldUnlessTheyFail() {
    FoldConstantsRule rule = new FoldConstantsRule();
    assertRewrites(rule, bound("SELECT 7 / 2 FROM r WHERE x < 1 + 2"), "π[3](σ[$1 < 3](r))");
    assertLeaves(rule, bound("SELECT 1 / 0 FROM r"));
  }

  @Test
  void guardsGoFirst() {
    NormalizeConditionsRule rule = new NormalizeConditionsRule();
    assertRewrites(
        rule,
        merged("SELECT * FROM r WHERE 1 / x > 0 AND NOT (x = 0 OR k < 1)"),
        "σ[$1 <> 0 AND $0 >= 1 AND (1 / $1) > 0](r)");
    assertRewrites(
        rule,
        merged("SELECT * FROM r WHERE 1 / (k - x) > 0 AND k - x <> 0"),
        "σ[($0 - $1) <> 0 AND (1 / ($0 - $1)) > 0](r)");
    assertLeaves(rule, merged("SELECT * FROM r WHERE k > 0 AND NOT (x = 1 OR x = 2)"));
  }

  @Test
  void commonFactorsLeaveAnOr() {
    CommonFactorRule rule = new CommonFactorRule();
    assertRewrites(
        rule,
        merged("SELECT k FROM r, bag WHERE (x = v AND k = 1) OR (k = 2 AND x = v)"),
        "⋈[$1 = $2, $0 = 1 OR $0 = 2 → $0](r, bag)");
    assertRewrites(
        rule, merged("SELECT * FROM r WHERE x = 1 OR (x = 1 AND k = 2)"), "σ[$1 = 1](r)");
    assertLeaves(rule, merged("SELECT * FROM r WHERE (x = 1 AND k = 1) OR k = 2"));
  }

  @Test
  void aJoinOnEitherKeyBecomesOneForEach() {
    EitherKeyRule rule = new EitherKeyRule();
    assertRewrites(
        rule,
        merged("SELECT k FROM r, bag WHERE x = v OR k = v"),
        "union(⋈[$1 = $2 → $0](r, bag), ⋈[$0 = $2, coalesce(NOT ($1 = $2), true) → $0](r, bag))");
    assertLeaves(rule, merged("SELECT k FROM r, bag WHERE x = v OR k < v"));
    assertLeaves(rule, merged("SELECT k FROM r, bag WHERE x = v OR 1 / k = v"));
    assertLeaves(rule, merged("SELECT k FROM r, bag WHERE (x = v OR k = v) AND k + x = v"));
  }

  @Test
  void aConstantNarrowsOnlyIfItFitsExactly() {
    NarrowComparisonRule rule = new NarrowComparisonRule();
    assertRewrites(
        rule,
        merged("SELECT * FROM wide WHERE day < timestamp '2020-01-01'"),
        "σ[$2 < '2020-01-01'](wide)");
    assertRewrites(rule, merged("SELECT * FROM r WHERE 2.0 <= k"), "σ[$0 >= 2](r)");
    assertLeaves(rule, merged("SELECT * FROM r WHERE k < 2.5 AND x < 1e20"));
  }

  @Test
  void whatHasNoRowsReadsNothing() {
    EmptyRule rule = new EmptyRule();
    assertRewrites(rule, merged("SELECT k FROM r, bag WHERE 1 = 2"), "∅");
    assertRewrites(rule, merged("TABLE bag UNION ALL (SELECT x FROM r LIMIT 0)"), "bag");
    assertRewrites(rule, merged("SELECT count(*) FROM r WHERE NULL"), "γ[; count()](∅)");
    assertLeaves(rule, merged("SELECT * FROM r WHERE x = NULL OR k = 1 LIMIT 1"));
  }

  @Test
  void aViewDropsItsOrder() {
    ViewOrderRule rule = new ViewOrderRule();
    assertRewrites(rule, merged("SELECT * FROM r ORDER BY x"), "r");
    assertLeaves(rule, merged("SELECT * FROM r"));
  }

  @Test
  void whatCanFailFollowsALimit() {
    LateProjectionRule rule = new LateProjectionRule();
    assertRewrites(
        rule,
        merged("SELECT k, 1 / x FROM r ORDER BY k LIMIT 1"),
        "π[$0, 1 / $2](sort(π[$0, NULL, $1](r)))");
    assertLeaves(rule, merged("SELECT k, 1 / x FROM r ORDER BY 2 LIMIT 1"));
  }

  @Test
  void aSelfJoinOnAKeyGoes() {
    SelfJoinRule rule = new SelfJoinRule();
    assertRewrites(
        rule,
        pruned("SELECT a.x, v, b.y FROM (SELECT k, r_k AS x FROM s) a, bag, s b WHERE a.k = b.k"),
        "⋈[$0 = $0 → $1, $3, $2](s, bag)");
    assertLeaves(rule, pruned("SELECT a.y FROM s a JOIN s b ON a.k = b.r_k"));
  }
}
