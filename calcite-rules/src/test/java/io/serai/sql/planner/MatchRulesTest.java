package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.cost.EarlyMatchRule;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.join.AntiJoinRule;
import io.serai.sql.planner.join.CountBelowJoinRule;
import io.serai.sql.planner.join.DeltaAntiJoinRule;
import io.serai.sql.planner.join.DeltaFullJoinRule;
import io.serai.sql.planner.join.DeltaLeftJoinRule;
import io.serai.sql.planner.join.DeltaMarkRule;
import io.serai.sql.planner.join.DeltaSemiJoinRule;
import io.serai.sql.planner.join.EmptyMatchRule;
import io.serai.sql.planner.join.GroupJoinRule;
import io.serai.sql.planner.join.KeyRestrictionRule;
import io.serai.sql.planner.join.LateOutputsRule;
import io.serai.sql.planner.join.MatchConditionsRule;
import io.serai.sql.planner.join.NullRejectionRule;
import io.serai.sql.planner.join.PushConditionRule;
import io.serai.sql.planner.join.PushIntoMatchRule;
import io.serai.sql.planner.join.RequiredMarkRule;
import io.serai.sql.planner.join.UnusedMatchRule;
import io.serai.sql.planner.pushdown.PushIntoRepeatRule;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.setop.DeltaRepeatRule;
import io.serai.sql.planner.setop.ExceptAllRule;
import io.serai.sql.planner.setop.ExceptRule;
import io.serai.sql.planner.setop.IntersectAllRule;
import io.serai.sql.planner.setop.IntersectRule;
import io.serai.sql.planner.simplify.EmptyRule;
import io.serai.sql.planner.simplify.NormalizeConditionsRule;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

/** Outer, semi, anti, mark and range joins, INTERSECT and EXCEPT. */
class MatchRulesTest extends RuleTestBase {
  private static final String LEFT = "SELECT * FROM r LEFT JOIN s ON r.k = r_k";

  @Test
  void aConditionThatRejectsNullsUndoesThePadding() {
    NullRejectionRule rule = new NullRejectionRule();
    assertRewrites(
        rule,
        merged(LEFT + " WHERE y > 0 OR s.k + 1 = 2"),
        "⋈[$0 = $3, $4 > 0 OR ($2 + 1) = 2 → $0, $1, $2, $3, $4](r, s)");
    assertRewrites(
        rule,
        merged("SELECT * FROM r FULL JOIN bag ON k = v WHERE x > 0"),
        "σ[$1 > 0](left[$0 = $2](r, bag))");
    assertRewrites(
        rule,
        merged("SELECT * FROM r FULL JOIN bag ON k = v WHERE v > 0"),
        "π[$1, $2, $0](σ[$0 > 0](left[$1 = $0](bag, r)))");
    assertRewrites(
        rule,
        merged(LEFT + " LEFT JOIN wide ON true JOIN bag ON v = y"),
        "⋈[$8 = $4 → $0, $1, $2, $3, $4, $5, $6, $7, $8](left[](⋈[$0 = $3 → $0, $1, $2, $3, $4](r, s), wide), bag)");
    assertLeaves(rule, merged(LEFT + " WHERE y > 0 OR x > 0"));
    assertLeaves(rule, merged(LEFT + " WHERE coalesce(y, 1) > 0"));
    assertLeaves(rule, merged(LEFT + " LEFT JOIN bag ON v = y"));
  }

  @Test
  void askingForThePaddingMakesAnAntiJoin() {
    AntiJoinRule rule = new AntiJoinRule();
    assertRewrites(
        rule,
        merged(LEFT + " WHERE r_k IS NULL"),
        "π[$0, $1, NULL, NULL, NULL](anti[$0 = $3](r, s))");
    assertRewrites(
        rule,
        merged(LEFT + " WHERE s.k IS NULL"),
        "π[$0, $1, NULL, NULL, NULL](anti[$0 = $3](r, s))");
    assertLeaves(rule, merged(LEFT + " WHERE y IS NULL"));
  }

  @Test
  void aRequiredMarkMakesASemiOrAnAntiJoin() {
    RequiredMarkRule rule = new RequiredMarkRule();
    RelNode marked = join(Kind.MARK, LEFT);
    RexNode mark = Rexes.column(marked, 2);
    assertRewrites(
        rule, Select.filter(marked, List.of(mark)), "π[$0, $1, true](semi[$0 = $3](r, s))");
    assertRewrites(
        rule,
        Select.filter(marked, List.of(Rexes.not(mark))),
        "π[$0, $1, false](anti[$0 = $3](r, s))");
    assertLeaves(rule, Select.filter(marked, List.of(Rexes.isNull(mark))));
  }

  @Test
  void conditionsOnOneSideFilterItIfItsRowsNeedAMatch() {
    PushConditionRule rule = new PushConditionRule();
    String sql = LEFT + " AND y > 0 AND x > 0 AND 1 / y > 0";
    assertRewrites(rule, merged(sql), "left[$0 = $3, $1 > 0, (1 / $4) > 0](r, σ[$2 > 0](s))");
    assertRewrites(
        rule, join(Kind.SEMI, sql), "semi[$0 = $3, (1 / $4) > 0](σ[$1 > 0](r), σ[$2 > 0](s))");
    assertLeaves(rule, join(Kind.FULL, sql));
  }

  @Test
  void aFilterOnTheLeftSideGoesBelowAndAcrossTheKey() {
    PushIntoMatchRule rule = new PushIntoMatchRule();
    assertRewrites(
        rule,
        merged(LEFT + " WHERE r.k < 5 AND y IS NULL"),
        "σ[$4 IS NULL](left[$0 = $3, $3 < 5](σ[$0 < 5](r), s))");
    assertLeaves(rule, merged(LEFT + " WHERE 1 / x > 0"));
    assertLeaves(rule, merged("SELECT * FROM r FULL JOIN bag ON k = v WHERE x IS NULL"));
  }

  @Test
  void aFilterBelowTheLeftSideRestrictsTheRightKey() {
    KeyRestrictionRule rule = new KeyRestrictionRule();
    String sql = "SELECT * FROM (SELECT x, k FROM r WHERE k < 5) r %s JOIN bag ON k = v";
    assertRewrites(
        rule, merged(sql.formatted("LEFT")), "left[$1 = $2, $2 < 5](π[$1, $0](σ[$0 < 5](r)), bag)");
    assertLeaves(rule, merged(sql.formatted("FULL")));
  }

  @Test
  void anUnusedLeftJoinOnAUniqueKeyIsDropped() {
    UnusedMatchRule rule = new UnusedMatchRule();
    assertRewrites(rule, merged("SELECT y FROM s LEFT JOIN r ON r.k = r_k"), "π[$2](s)");
    assertLeaves(rule, merged("SELECT x FROM s LEFT JOIN r ON r.k = r_k"));
    assertLeaves(rule, merged("SELECT x FROM r LEFT JOIN s ON r.k = r_k"));
  }

  @Test
  void anEmptySideLeavesNoJoin() {
    EmptyMatchRule rule = new EmptyMatchRule();
    Stage empties = new Stage(new EmptyRule());
    String sql = "SELECT * FROM r %s JOIN (TABLE bag LIMIT 0) b ON k = v";
    assertRewrites(rule, empties.run(merged(sql.formatted("LEFT"))), "π[$0, $1, NULL](r)");
    assertRewrites(rule, empties.run(merged(sql.formatted("RIGHT"))), "π[$1, $2, $0](∅)");
    assertLeaves(rule, merged(LEFT));
  }

  @Test
  void conditionsAreSimplifiedAsAnInnerJoinsAre() {
    MatchConditionsRule rule = new MatchConditionsRule(new NormalizeConditionsRule());
    assertRewrites(
        rule,
        merged("SELECT * FROM r LEFT JOIN bag ON NOT (k <> v OR x < v)"),
        "left[$0 = $2, $1 >= $2](r, bag)");
    assertLeaves(rule, merged(LEFT));
  }

  @Test
  void whatCanFailIsComputedAboveTheJoin() {
    LateOutputsRule rule = new LateOutputsRule();
    String sql = "SELECT * FROM r LEFT JOIN (SELECT v, %s FROM bag) b ON k = v";
    assertRewrites(
        rule, merged(sql.formatted("1 / v")), "π[$0, $1, $2, 1 / $2](left[$0 = $2](r, bag))");
    assertRewrites(
        rule,
        merged(sql.formatted("1 / coalesce(v, 0)")),
        "π[$0, $1, $2, CASE WHEN $3 THEN 1 / coalesce($2, 0) ELSE NULL END](left[$0 = $2](r, π[$0, true](bag)))");
    assertLeaves(rule, merged(sql.formatted("coalesce(v, 0)")));
  }

  @Test
  void theRightSideIsCountedBelowALeftJoin() {
    CountBelowJoinRule rule = new CountBelowJoinRule();
    String sql = "SELECT x, %s FROM r LEFT JOIN s ON r.k = r_k GROUP BY x";
    assertRewrites(
        rule,
        merged(sql.formatted("count(*), count(y), max(y)")),
        "γ[$0; sum($1), sum($2), max($3)](π[$1, coalesce($3, 1), coalesce($4, 0), $5](left[$0 = $2](r, γ[$0; count(), count($1), max($1)](π[$1, $2](s)))))");
    assertLeaves(rule, merged(sql.formatted("sum(coalesce(y, 1))")));
    assertLeaves(rule, merged(sql.formatted("count(DISTINCT y)")));
    assertLeaves(rule, merged("SELECT y, count(x) FROM s LEFT JOIN r ON r.k = r_k GROUP BY y"));
  }

  @Test
  void aLeftJoinThatOnlyListsTheGroupsBecomesPartOfTheAggregate() {
    GroupJoinRule rule = new GroupJoinRule();
    String sql = "SELECT %s FROM r LEFT JOIN (SELECT v, count(*) FROM bag GROUP BY v) b ON %s = v";
    assertThat(algebra(new Stage(rule).run(pruned(sql.formatted("k, count", "k")))))
        .contains("γ[$0; count($1), count($2)](union(")
        .doesNotContain("left");
    assertLeaves(rule, pruned(sql.formatted("x, count", "k")));
    assertLeaves(rule, pruned(sql.formatted("x, count", "x")));
  }

  @Test
  void aCorrelatedAggregateKeepsOnlyTheGroupsThatFewRowsAskFor() {
    tables.holding("r", 10_000, 10_000, 1000).holding("s", 300_000, 300_000, 10_000, 50);
    String sql =
        "SELECT s.k FROM r, s WHERE r.k = r_k %s AND y < (SELECT max(y) FROM s WHERE r_k = r.k)";
    assertThat(stored(sql.formatted("AND x = 7"))).contains("groups of (public.r, public.s)");
    assertThat(stored(sql.formatted(""))).contains("groups of public.s");
  }

  @Test
  void aDifferenceIsLookedUpInExtremesOnlyWhereAKeyHasManyRows() {
    String sql = "SELECT k FROM r WHERE EXISTS (SELECT FROM s WHERE r_k = r.k AND y <> x)";
    tables.holding("r", 10_000).holding("s", 50_000, 50_000, 10_000);
    assertThat(stored(sql)).doesNotContain("min(y)");
    tables.holding("s", 5_000_000, 5_000_000, 10_000);
    assertThat(stored(sql)).contains("min(y)");
  }

  @Test
  void aLeftJoinGoesToTheSmallInputOfAnInnerJoinThatItReads() {
    String sql = "SELECT * FROM s JOIN r ON r.k = r_k LEFT JOIN bag ON v = %s";
    RelNode onSmall = merged(sql.formatted("x"));
    Rule<?> rule = new EarlyMatchRule(new Estimator(onSmall, tables::statistics));
    assertRewrites(rule, onSmall, "⋈[$3 = $1 → $0, $1, $2, $3, $4, $5](s, left[$2 = $1](r, bag))");
    assertLeaves(rule, merged(sql.formatted("y")));
    assertLeaves(rule, merged(sql.formatted("1 / x")));
  }

  @Test
  void eachKindOfJoinHasItsOwnDeltaRule() {
    Map<Kind, Rule<?>> rules =
        Map.of(
            Kind.LEFT, new DeltaLeftJoinRule(),
            Kind.FULL, new DeltaFullJoinRule(),
            Kind.SEMI, new DeltaSemiJoinRule(),
            Kind.ANTI, new DeltaAntiJoinRule(),
            Kind.MARK, new DeltaMarkRule());
    for (Kind kind : Kind.values()) {
      RelNode delta = new Delta(join(kind, "SELECT * FROM r LEFT JOIN bag ON k = v"));
      assertRewrites(rules.get(kind), delta, "keyedmatch(Δ(r), Δ(bag))");
      rules.entrySet().stream()
          .filter(other -> other.getKey() != kind)
          .forEach(other -> assertLeaves(other.getValue(), delta));
    }
  }

  @Test
  void eachSetOperationHasItsOwnRule() {
    String sql = "TABLE bag %s SELECT x FROM r";
    assertRewrites(
        new IntersectRule(),
        merged(sql.formatted("INTERSECT")),
        "semi[coalesce($0 = $1, $0 IS NULL = $1 IS NULL)](γ[$0; ](bag), π[$1](r))");
    assertRewrites(
        new ExceptRule(),
        merged(sql.formatted("EXCEPT")),
        "anti[coalesce($0 = $1, $0 IS NULL = $1 IS NULL)](γ[$0; ](bag), π[$1](r))");
    assertRewrites(
        new IntersectAllRule(),
        merged(sql.formatted("INTERSECT ALL")),
        "repeat(π[$0, CASE WHEN $1 < $2 THEN $1 ELSE $2 END](σ[CASE WHEN $1 < $2 THEN $1 ELSE $2 END > 0](γ[$0; sum($1), sum($2)](union(π[$0, 1, 0](bag), π[$1, 0, 1](r))))))");
    assertRewrites(
        new ExceptAllRule(),
        merged(sql.formatted("EXCEPT ALL")),
        "repeat(σ[$1 > 0](γ[$0; sum($1)](union(π[$0, 1](bag), π[$1, -1](r)))))");
    assertLeaves(new IntersectRule(), merged(sql.formatted("INTERSECT ALL")));
    assertLeaves(new ExceptRule(), merged(sql.formatted("EXCEPT ALL")));
    assertLeaves(new IntersectAllRule(), merged(sql.formatted("INTERSECT")));
    assertLeaves(new ExceptAllRule(), merged(sql.formatted("EXCEPT")));
  }

  @Test
  void filtersAndChangesPassThroughARepetition() {
    RelNode repeated = new Stage(new ExceptAllRule()).run(merged("TABLE bag EXCEPT ALL TABLE bag"));
    RelNode filtered = Select.filter(repeated, List.of(Rexes.isNull(Rexes.column(repeated, 0))));
    assertThat(algebra(new Stage(new PushIntoRepeatRule()).run(filtered))).startsWith("repeat(σ");
    assertThat(algebra(new Stage(new DeltaRepeatRule()).run(new Delta(repeated))))
        .startsWith("repeat(Δ");
    assertLeaves(new PushIntoRepeatRule(), merged("SELECT * FROM bag WHERE v > 0"));
    assertLeaves(new DeltaRepeatRule(), new Delta(merged("TABLE bag")));
  }

  @Test
  void aLeftKeyStaysUniqueIfEachRowHasAtMostOneMatch() {
    ImmutableBitSet key = ImmutableBitSet.of(0);
    String toOne = "SELECT * FROM s LEFT JOIN r ON r.k = r_k";
    assertThat(Constraints.isUnique(merged(toOne), key)).isTrue();
    assertThat(Constraints.isUnique(join(Kind.FULL, toOne), key)).isFalse();
    assertThat(Constraints.isUnique(merged(LEFT), key)).isFalse();
    assertThat(Constraints.isUnique(merged(LEFT), key.set(2))).isTrue();
    assertThat(Constraints.isUnique(join(Kind.SEMI, LEFT), key)).isTrue();
  }

  @Test
  void aNullSafeComparisonIsAKeyHoweverItIsWritten() {
    for (String condition :
        List.of(
            "x IS NOT DISTINCT FROM v",
            "NOT x IS DISTINCT FROM v",
            "(v IS NULL AND x IS NULL) OR x = v")) {
      assertThat(stored("SELECT k FROM r JOIN bag ON " + condition))
          .contains("Index of public.bag by (v)");
    }
  }

  @Test
  void rangesAreIndexedFromBothSides() {
    assertThat(stored("SELECT r.k FROM r JOIN s ON x BETWEEN r_k AND y"))
        .contains("public.r in ranges of (x)", "public.s in ranges of (r_k, y)");
    assertThat(stored("SELECT v FROM bag LEFT JOIN s ON r_k = v AND v % 7 BETWEEN y - 1 AND y + 1"))
        .contains("by (v) in ranges of (v % 7)", "by (r_k) in ranges of (y - 1, y + 1)");
    assertThat(stored("SELECT y FROM r JOIN s ON r.k = r_k AND x < y"))
        .contains("public.r by (k) holding", "public.s by (r_k) in ranges of (y)");
  }

  @Test
  void aSemiJoinThatTheKeyDecidesStoresOnlyCountsOfItsRightSide() {
    assertThat(stored(LEFT + " WHERE r_k IS NULL"))
        .contains("Index of public.r by (k)", "Counts of public.s by (r_k)")
        .doesNotContain("Index of public.s");
  }

  @Test
  void aChainOfLeftJoinsStoresTwoIndexesForEach() {
    StringBuilder sql = new StringBuilder("SELECT b60.v FROM bag b0");
    for (int i = 1; i <= 60; i++) {
      sql.append(" LEFT JOIN bag b%d ON b%1$d.v = b%d.v".formatted(i, i - 1));
    }
    assertThat(stored(sql.toString()).lines().filter(line -> line.contains("Index of")).count())
        .isBetween(61L, 120L);
  }

  /** The left join of a query that is nothing else, as another kind. */
  private RelNode join(Kind kind, String sql) {
    return ((MatchJoin) merged(sql)).as(kind);
  }

  private String stored(String sql) {
    List<String> lines = tables.view(sql).explain();
    return String.join("\n", lines.subList(lines.indexOf("Stored"), lines.size()));
  }
}
