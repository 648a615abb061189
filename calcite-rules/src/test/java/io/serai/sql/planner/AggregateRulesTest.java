package io.serai.sql.planner;

import io.serai.sql.planner.aggregate.AverageRule;
import io.serai.sql.planner.aggregate.CheaperCallRule;
import io.serai.sql.planner.aggregate.DistinctCallRule;
import io.serai.sql.planner.aggregate.UniqueKeyRule;
import org.junit.jupiter.api.Test;

/** Aggregates become what the engine computes. */
class AggregateRulesTest extends RuleTestBase {
  @Test
  void anAverageSharesItsSum() {
    AverageRule rule = new AverageRule();
    assertRewrites(
        rule,
        merged("SELECT sum(v), avg(v) FROM bag"),
        "π[$0, average($0::numeric, $1)](γ[; sum($0), count($0)](bag))");
    assertLeaves(rule, merged("SELECT sum(v) FROM bag"));
  }

  @Test
  void callsDropWhatChangesNothing() {
    CheaperCallRule rule = new CheaperCallRule();
    assertRewrites(
        rule, merged("SELECT count(k), max(DISTINCT x) FROM r"), "γ[; count(), max($0)](π[$1](r))");
    assertLeaves(rule, merged("SELECT count(x), count(DISTINCT k), count(1 / k) FROM r"));
  }

  @Test
  void aDistinctSumOfVariantsAddsRealValues() {
    DistinctCallRule rule = new DistinctCallRule();
    assertRewrites(
        rule,
        merged("SELECT sum(DISTINCT n), count(*) FROM wide"),
        "γ[; sum($0), count($1)](union(π[$0, NULL](γ[$0; ](π[$0](wide))), π[NULL, true](wide)))");
    assertLeaves(rule, merged("SELECT sum(DISTINCT v) FROM bag"));
  }

  @Test
  void groupsOfOneRowGo() {
    UniqueKeyRule rule = new UniqueKeyRule();
    assertRewrites(
        rule,
        merged("SELECT k, count(*), count(x), max(x) FROM r GROUP BY k"),
        "π[$0, 1, CASE WHEN $1 IS NULL THEN 0 ELSE 1 END, $1](r)");
    assertRewrites(
        rule,
        merged("SELECT DISTINCT s.k, x FROM r JOIN s ON r.k = r_k"),
        "⋈[$0 = $3 → $2, $1](r, s)");
    assertLeaves(rule, merged("SELECT DISTINCT r.k FROM r JOIN s ON r.k = r_k"));
    assertLeaves(rule, merged("SELECT count(*) FROM r WHERE k = 1"));
  }
}
