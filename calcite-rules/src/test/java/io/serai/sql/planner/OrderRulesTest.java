package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.plan.Cut;
import io.serai.sql.planner.delta.DeltaTopNRule;
import io.serai.sql.planner.delta.DeltaWindowRule;
import io.serai.sql.planner.order.LimitOfSortedRule;
import io.serai.sql.planner.order.RankFilterRule;
import io.serai.sql.planner.order.ViewLimitRule;
import io.serai.sql.planner.order.WindowOfSortedRule;
import io.serai.sql.planner.pushdown.PushIntoPartitionsRule;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.TopN;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** The rules for limits, top-N and windows. */
class OrderRulesTest extends RuleTestBase {
  @Test
  void aLimitInAViewIsATopN() {
    ViewLimitRule rule = new ViewLimitRule();
    assertRewrites(rule, merged("SELECT * FROM r ORDER BY x LIMIT 2"), "topn(r)");
    assertLeaves(rule, merged("SELECT * FROM r"));
  }

  @Test
  void aLimitTakesTheOrderOfItsSubquery() {
    LimitOfSortedRule rule = new LimitOfSortedRule();
    String sorted = "SELECT k FROM (SELECT * FROM r ORDER BY x) t WHERE k > 0";
    assertRewrites(rule, merged(sorted + " LIMIT 2"), "π[$0](sort(σ[$0 > 0](r)))");
    assertLeaves(rule, merged(sorted + " ORDER BY k LIMIT 2"));
  }

  @Test
  void aWindowTakesTheOrderOfItsSubquery() {
    WindowOfSortedRule rule = new WindowOfSortedRule();
    String query = "SELECT k, %s() OVER () FROM (SELECT * FROM r ORDER BY x) t";
    assertRewrites(rule, merged(query.formatted("row_number")), "π[$0, $2](window(r))");
    assertLeaves(rule, merged(query.formatted("rank")));
  }

  @Test
  void aBoundOnARankIsATopN() {
    assertThat(cuts("row_number()", "n <= 3")).containsExactly(new Cut(0, 3L, Cut.Unit.ROWS));
    assertThat(cuts("row_number()", "n > 3")).containsExactly(new Cut(3, null, Cut.Unit.ROWS));
    assertThat(cuts("dense_rank()", "n BETWEEN 2 AND 3 AND k > 0"))
        .containsExactly(new Cut(1, 2L, Cut.Unit.PEER_GROUPS));
    assertThat(cuts("rank()", "n = 3")).containsExactly(new Cut(0, 3L, Cut.Unit.ROWS_WITH_TIES));
    assertThat(cuts("rank()", "n > 3")).isEmpty();
    assertThat(cuts("rank()", "n <> 3 AND k < 3")).isEmpty();
    assertThat(cuts("count(*)", "n <= 3")).isEmpty();
  }

  @Test
  void aFilterOnPartitionKeysGoesBelow() {
    PushIntoPartitionsRule rule = new PushIntoPartitionsRule();
    String query = "SELECT * FROM (SELECT *, count(*) OVER (PARTITION BY x) FROM r) t WHERE ";
    assertRewrites(rule, merged(query + "x > 0 AND k > 0"), "σ[$0 > 0](window(σ[$1 > 0](r)))");
    assertLeaves(rule, merged(query + "k > 0"));
    assertLeaves(
        rule, merged("SELECT * FROM (SELECT DISTINCT ON (n) n FROM wide) t WHERE n::text = '1'"));
  }

  @Test
  void changesGoThroughTopNAndWindows() {
    RelNode top = new Delta(merged("SELECT DISTINCT ON (k) * FROM r").getInput(0));
    RelNode window = new Delta(merged("SELECT *, rank() OVER () FROM r"));
    assertRewrites(new DeltaTopNRule(), top, "topn(Δ(r))");
    assertRewrites(new DeltaWindowRule(), window, "window(Δ(r))");
    assertLeaves(new DeltaTopNRule(), window);
    assertLeaves(new DeltaWindowRule(), top);
  }

  @Test
  void pruningKeepsTheColumnsThatBreakTies() {
    String query = "SELECT y FROM (SELECT %s FROM s ORDER BY 1 LIMIT 1) t";
    assertThat(algebra(pruned(query.formatted("0, r_k, y, k"))))
        .isEqualTo("π[$2](sort(π[0, $1, $2](s)))");
    assertThat(algebra(pruned(query.formatted("0, k, r_k, y"))))
        .isEqualTo("π[$2](sort(π[0, $0, $2](s)))");
  }

  private List<Cut> cuts(String call, String condition) {
    String query = "SELECT * FROM (SELECT *, %s OVER (ORDER BY x) AS n FROM r) t WHERE %s";
    RelNode rewritten =
        new Stage(new RankFilterRule()).run(merged(query.formatted(call, condition)));
    return Nodes.all(rewritten).stream()
        .filter(TopN.class::isInstance)
        .map(node -> ((TopN) node).cut())
        .toList();
  }
}
