package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.planner.aggregate.AverageRule;
import io.serai.sql.planner.aggregate.BooleanRule;
import io.serai.sql.planner.aggregate.CheaperCallRule;
import io.serai.sql.planner.aggregate.DeltaExpandRule;
import io.serai.sql.planner.aggregate.DistinctCallRule;
import io.serai.sql.planner.aggregate.GroupingSetsRule;
import io.serai.sql.planner.aggregate.JsonAggregateRule;
import io.serai.sql.planner.aggregate.ModeRule;
import io.serai.sql.planner.aggregate.RegressionRule;
import io.serai.sql.planner.aggregate.RollUpRule;
import io.serai.sql.planner.aggregate.UniqueKeyRule;
import io.serai.sql.planner.aggregate.VarianceRule;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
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
  void truthsAreCounted() {
    BooleanRule rule = new BooleanRule();
    assertRewrites(
        rule,
        merged("SELECT bool_and(v > 0), bool_or(v > 0) FROM bag"),
        "π[$0 = $1, $0 > 0](γ[; sum($0), count($0)](π[$0 > 0](bag)))");
    assertLeaves(rule, merged("SELECT bit_and(v) FROM bag"));
  }

  @Test
  void aVarianceIsKeptAsExactSums() {
    VarianceRule rule = new VarianceRule();
    assertGroups(rule, "SELECT var_pop(v), stddev(v) FROM bag", "γ[; count($0), sum($1), sum($0)]");
    assertGroups(
        rule,
        "SELECT variance(f) FROM wide",
        "γ[; count($0), product_sum($0, $0), product_sum($0, $1)]");
    assertLeaves(rule, merged("SELECT variance(DISTINCT v) FROM bag"));
  }

  @Test
  void regressionsShareTheirSums() {
    RegressionRule rule = new RegressionRule();
    assertGroups(
        rule,
        "SELECT corr(f, n), regr_slope(f, n) FROM wide",
        "γ[; count($0), product_sum($1, $0), product_sum($1, $2), product_sum($0, $2),"
            + " product_sum($1, $1), product_sum($0, $0)]");
    assertLeaves(rule, merged("SELECT regr_count(f, n) FROM wide"));
  }

  @Test
  void jsonIsJoinedText() {
    JsonAggregateRule rule = new JsonAggregateRule();
    assertGroups(rule, "SELECT json_agg(v) FROM bag", "γ[; string_agg($0, $1, $2)]");
    assertLeaves(rule, merged("SELECT array_agg(v) FROM bag"));
  }

  @Test
  void aModeIsTheFirstValueByItsCount() {
    ModeRule rule = new ModeRule();
    assertRewrites(
        rule,
        merged("SELECT mode() WITHIN GROUP (ORDER BY v) FROM bag"),
        "γ[; percentile_disc($0, $1, $2)](π[$0, 0, $1](γ[$0; count()](bag)))");
    assertLeaves(rule, merged("SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY v) FROM bag"));
  }

  @Test
  void groupingSetsRepeatTheirRows() {
    GroupingSetsRule rule = new GroupingSetsRule();
    assertRewrites(
        rule,
        merged("SELECT v, count(*), grouping(v) FROM bag GROUP BY ROLLUP (v)"),
        "π[$0, $3, $1](γ[$0, $1, $2; count($3)](union(expand(bag), [[NULL, 1, 1, NULL]])))");
    assertLeaves(rule, merged("SELECT v FROM bag GROUP BY GROUPING SETS (v)"));
  }

  @Test
  void coarserSetsAreRolledUpFromTheFinest() {
    RollUpRule rule = new RollUpRule();
    assertRewrites(
        rule,
        merged("SELECT x, count(*), max(k) FROM r GROUP BY ROLLUP (x)"),
        "π[$0, coalesce($1, 0), $2](groupingsets(γ[$0; count(), max($1)](π[$1, $0](r))))");
    assertLeaves(rule, merged("SELECT sum(f) FROM wide GROUP BY ROLLUP (day)"));
    assertLeaves(rule, merged("SELECT count(DISTINCT n) FROM wide GROUP BY ROLLUP (day)"));
    assertLeaves(rule, merged("SELECT count(*) FROM wide GROUP BY GROUPING SETS (n, day)"));
    assertLeaves(rule, merged("SELECT count(*) FROM r GROUP BY ROLLUP (k)"));
  }

  @Test
  void repeatingRowsIsLinear() {
    DeltaExpandRule rule = new DeltaExpandRule();
    RelNode groups =
        new Stage(new GroupingSetsRule())
            .run(merged("SELECT v FROM bag GROUP BY GROUPING SETS (v, v)"));
    assertRewrites(rule, new Delta(groups.getInput(0).getInput(0)), "expand(Δ(bag))");
    assertLeaves(rule, new Delta(groups.getInput(0)));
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
    assertLeaves(rule, merged("SELECT array_agg(x) FROM r GROUP BY k"));
  }

  /** Checks the aggregate that a rule leaves below its formulas. */
  private void assertGroups(Rule<?> rule, String sql, String groups) {
    assertThat(algebra(new Stage(rule).run(merged(sql)))).contains("](" + groups + "(");
  }
}
