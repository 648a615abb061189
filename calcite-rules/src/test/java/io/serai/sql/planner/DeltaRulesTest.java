package io.serai.sql.planner;

import io.serai.sql.planner.delta.DeltaAggregateRule;
import io.serai.sql.planner.delta.DeltaDistinctRule;
import io.serai.sql.planner.delta.DeltaFilterRule;
import io.serai.sql.planner.delta.DeltaJoinRule;
import io.serai.sql.planner.delta.DeltaProjectRule;
import io.serai.sql.planner.delta.DeltaSortRule;
import io.serai.sql.planner.delta.DeltaUnionRule;
import io.serai.sql.planner.rel.Delta;
import org.junit.jupiter.api.Test;

/** Each equation moves Δ past its own operator, and past no other. */
class DeltaRulesTest extends RuleTestBase {
  @Test
  void aFilterIsLinear() {
    DeltaFilterRule rule = new DeltaFilterRule();
    assertRewrites(rule, new Delta(merged("SELECT * FROM r WHERE x > 0")), "σ[$1 > 0](Δ(r))");
    assertLeaves(rule, new Delta(merged("SELECT x FROM r")));
  }

  @Test
  void aProjectionIsLinear() {
    DeltaProjectRule rule = new DeltaProjectRule();
    assertRewrites(rule, new Delta(merged("SELECT k + x FROM r")), "π[$0 + $1](Δ(r))");
    assertLeaves(rule, new Delta(merged("SELECT * FROM r WHERE x > 0")));
  }

  @Test
  void aUnionIsLinear() {
    DeltaUnionRule rule = new DeltaUnionRule();
    assertRewrites(
        rule, new Delta(merged("TABLE bag UNION ALL TABLE bag")), "union(Δ(bag), Δ(bag))");
    assertLeaves(rule, new Delta(merged("TABLE bag UNION TABLE bag")));
  }

  @Test
  void aSortSeesOneStep() {
    DeltaSortRule rule = new DeltaSortRule();
    assertRewrites(rule, new Delta(merged("TABLE bag ORDER BY v")), "sort(Δ(bag))");
    assertLeaves(rule, new Delta(merged("TABLE bag")));
  }

  @Test
  void aJoinTakesTheChangeOfEachInput() {
    DeltaJoinRule rule = new DeltaJoinRule();
    assertRewrites(
        rule,
        new Delta(merged("SELECT x, y FROM r, s, bag WHERE r.k = r_k AND r_k = v")),
        "natural[[6, 1], [6, 4], [6]](Δ(r), π[$1, $2](Δ(s)), Δ(bag))");
    assertRewrites(
        rule,
        new Delta(merged("SELECT a.k FROM r a JOIN r b ON a.k = b.x")),
        "natural[[4], [4]](π[$0](Δ(r)), π[$1](Δ(r)))");
    assertLeaves(rule, new Delta(merged("TABLE r")));
  }

  @Test
  void aJoinMatchesCanonicalKeysAndShowsRealOnes() {
    DeltaJoinRule rule = new DeltaJoinRule();
    assertRewrites(
        rule,
        new Delta(merged("SELECT n FROM wide JOIN bag ON n = v")),
        "natural[[4, 0], [4]](π[canonical($0), $0](Δ(wide)), π[canonical($0::numeric)](Δ(bag)))");
  }

  @Test
  void whatCanFailWaitsForWholeRows() {
    DeltaJoinRule rule = new DeltaJoinRule();
    assertRewrites(
        rule,
        new Delta(merged("SELECT x / v FROM r JOIN bag ON k = v AND 1 / x > 0")),
        "π[$0 / $1](σ[(1 / $0) > 0](natural[[3, 1], [3]](Δ(r), Δ(bag))))");
  }

  @Test
  void aKeyThatCanFailFollowsItsGuards() {
    DeltaJoinRule rule = new DeltaJoinRule();
    assertRewrites(
        rule,
        new Delta(merged("SELECT k FROM r JOIN bag ON 1 / x = v AND x + 0 <> 0")),
        "natural[[0, 3], [3]](π[$0, 1 / $1](σ[($1 + 0) <> 0](Δ(r))), Δ(bag))");
  }

  @Test
  void anAggregateGroupsByCanonicalKeys() {
    DeltaAggregateRule rule = new DeltaAggregateRule();
    assertRewrites(
        rule,
        new Delta(merged("SELECT v, count(*) FROM bag GROUP BY v")),
        "γ[$0; count()](Δ(bag))");
    assertRewrites(
        rule,
        new Delta(merged("SELECT n, count(DISTINCT f) FROM wide GROUP BY n")),
        "π[$1, $2](γ[$0; min($1), count(DISTINCT $2)](π[canonical($0), $0, canonical($1)](Δ(π[$0, $1](wide)))))");
    assertLeaves(rule, new Delta(merged("SELECT DISTINCT v FROM bag")));
  }

  @Test
  void distinctCountsEachRow() {
    DeltaDistinctRule rule = new DeltaDistinctRule();
    assertRewrites(rule, new Delta(merged("SELECT DISTINCT v FROM bag")), "γ[$0; ](Δ(bag))");
    assertRewrites(
        rule,
        new Delta(merged("SELECT DISTINCT f FROM wide")),
        "π[$1](γ[$0; min($1)](π[canonical($0), $0](Δ(π[$1](wide)))))");
    assertLeaves(rule, new Delta(merged("SELECT count(*) FROM bag")));
  }
}
