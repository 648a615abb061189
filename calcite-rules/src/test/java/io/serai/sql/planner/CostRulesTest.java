package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.planner.cost.EarlyAggregateRule;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.ProbeOrderRule;
import io.serai.sql.planner.cost.Workload;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.NaturalJoin;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** The rules that choose by estimates. */
class CostRulesTest extends RuleTestBase {
  private static final String SUMS =
      "SELECT x, sum(y), count(*) FROM r JOIN s ON r.k = r_k GROUP BY x";

  @Test
  void sumsGoBelowAJoinThatHasManyRowsForEachKey() {
    tables.holding("r", 1000).holding("s", 100_000, 100_000, 1000);
    RelNode query = pruned(SUMS);
    assertRewrites(
        early(query),
        query,
        "γ[$0; sum($1), sum($2)](⋈[$3 = $0 → $4, $1, $2]"
            + "(γ[$0; sum($1), count()](π[$1, $2](s)), r))");
  }

  @Test
  void sumsStayAboveAJoinThatHasOneRowForEachKey() {
    tables.holding("r", 100_000).holding("s", 1000, 1000, 100_000);
    RelNode query = pruned(SUMS);
    assertLeaves(early(query), query);
  }

  @Test
  void sumsThatCanFailOrRoundStayAbove() {
    tables.holding("r", 1000).holding("s", 100_000, 100_000, 1000);
    for (String call : List.of("sum(1 / y)", "sum(y::float8)", "count(DISTINCT y)")) {
      RelNode query = pruned("SELECT x, " + call + " FROM r JOIN s ON r.k = r_k GROUP BY x");
      assertLeaves(early(query), query);
    }
  }

  @Test
  void eachInputGetsItsOwnProbesAndTheLargestComesLast() {
    tables.holding("r", 1000).holding("s", 100_000, 100_000, 1000, 10).holding("bag", 10, 10);
    RelNode query = pruned("SELECT x FROM s, r, bag WHERE r.k = r_k AND y = v");
    ProbeOrderRule rule =
        new ProbeOrderRule(new Estimator(query, tables::statistics), Workload.VIEW);

    NaturalJoin join = (NaturalJoin) new Stage(rule).run(((JoinBlock) query).keyed());

    assertThat(join.getInputs())
        .map(RuleTestBase::algebra)
        .containsExactly("bag", "r", "π[$1, $2](s)");
    assertThat(join.terms())
        .map(term -> term.stream().map(NaturalJoin.Lookup::input).toList())
        .containsExactly(List.of(2, 1), List.of(2, 0), List.of(1, 0));
    assertThat(rule.apply(join)).isNull();
  }

  private EarlyAggregateRule early(RelNode query) {
    return new EarlyAggregateRule(new Estimator(query, tables::statistics));
  }
}
