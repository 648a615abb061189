package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.simplify.MergeRule;
import io.serai.sql.planner.subquery.AnyRule;
import io.serai.sql.planner.subquery.DependentJoinRule;
import io.serai.sql.planner.subquery.DomainAggregateRule;
import io.serai.sql.planner.subquery.DomainLateralRule;
import io.serai.sql.planner.subquery.DomainMatchRule;
import io.serai.sql.planner.subquery.DomainOperatorRule;
import io.serai.sql.planner.subquery.DomainProductRule;
import io.serai.sql.planner.subquery.DomainSelectRule;
import io.serai.sql.planner.subquery.DomainSetRule;
import io.serai.sql.planner.subquery.DomainSortRule;
import io.serai.sql.planner.subquery.DropDomainRule;
import io.serai.sql.planner.subquery.ExistsRule;
import io.serai.sql.planner.subquery.ExtremesRule;
import io.serai.sql.planner.subquery.JoinConditionRule;
import io.serai.sql.planner.subquery.OneRowRule;
import io.serai.sql.planner.subquery.PushIntoLateralRule;
import io.serai.sql.planner.subquery.RowWiseRule;
import io.serai.sql.planner.subquery.ScalarSubqueryRule;
import io.serai.sql.planner.subquery.SemiJoinRule;
import io.serai.sql.planner.subquery.UniqueMatchRule;
import io.serai.sql.planner.time.KeyedBoundRule;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** Subqueries become dependent joins, and those become ordinary ones. */
class SubqueryRulesTest extends RuleTestBase {
  private static final String MATCHES = "FROM s WHERE r_k = r.k";

  @Test
  void inIsOneTestOfExistenceWhereNullIsAsGoodAsFalse() {
    assertThat(joined("SELECT k FROM r WHERE x IN (TABLE bag)"))
        .isEqualTo("π[$0](semi[$1 = $2](r, bag))");
    assertThat(joined("SELECT k FROM r WHERE k = 1 OR x IN (TABLE bag)"))
        .isEqualTo("π[$0](σ[$0 = 1 OR $2](mark[$1 = $2](r, bag)))");
    assertLeaves(new AnyRule(), bound("SELECT EXISTS (TABLE bag) FROM r"));
  }

  @Test
  void notInLooksForNullsOnlyWhereThereCanBeAny() {
    assertThat(joined("SELECT k FROM r WHERE x NOT IN (TABLE bag)"))
        .isEqualTo(
            "π[$0](anti[](anti[$1 IS NULL](anti[$1 = $2](r, bag), π[](bag)), π[](σ[$0 IS NULL](bag))))");
    assertThat(joined("SELECT k FROM r WHERE k NOT IN (SELECT k FROM s)"))
        .isEqualTo("π[$0](anti[$0 = $2](r, π[$0](s)))");
    assertThat(joined("SELECT k IN (TABLE bag) FROM r"))
        .isEqualTo(
            "π[$2 OR ($3 AND NULL)](mark[](mark[$0 = $2](r, bag), π[](σ[$0 IS NULL](bag))))");
  }

  @Test
  void anExistsThatDecidesARowNeedsNoMark() {
    SemiJoinRule rule = new SemiJoinRule();
    assertRewrites(
        rule,
        bound("SELECT k FROM r WHERE EXISTS (TABLE bag) AND x > 0"),
        "π[$0](dependentjoin(σ[$1 > 0](r)))");
    assertLeaves(rule, bound("SELECT k FROM r WHERE x > 0 OR EXISTS (TABLE bag)"));
  }

  @Test
  void equalSubqueriesShareAMark() {
    ExistsRule rule = new ExistsRule();
    assertRewrites(
        rule,
        bound("SELECT EXISTS (TABLE bag), NOT EXISTS (TABLE bag) FROM r"),
        "π[$2, NOT $2](dependentjoin(r))");
    assertLeaves(rule, bound("SELECT (TABLE bag) FROM r"));
  }

  @Test
  void aScalarSubqueryIsCheckedOnlyIfItCanHaveASecondRow() {
    ScalarSubqueryRule rule = new ScalarSubqueryRule();
    assertRewrites(
        rule,
        bound("SELECT (SELECT x / y " + MATCHES + ") FROM r"),
        "π[CASE WHEN single_row($2) THEN $1 / $3 ELSE NULL END](dependentjoin(r))");
    assertRewrites(
        rule,
        bound("SELECT (SELECT y FROM s WHERE s.k = x) FROM r"),
        "π[CASE WHEN $2 = 1 THEN $3 ELSE NULL END](dependentjoin(r))");
    assertLeaves(rule, bound("SELECT EXISTS (TABLE bag) FROM r"));
  }

  @Test
  void anOuterJoinOnASubqueryIsADependentJoin() {
    JoinConditionRule rule = new JoinConditionRule();
    assertRewrites(
        rule, bound("SELECT v FROM r LEFT JOIN bag ON v = (SELECT x)"), "π[$2](dependentjoin(r))");
    assertRewrites(
        rule,
        bound("SELECT v FROM r FULL JOIN bag ON v = (SELECT x)"),
        "π[$2](union(dependentjoin(r), π[NULL, NULL, $0](dependentjoin(bag))))");
    assertLeaves(rule, bound("SELECT v FROM r LEFT JOIN bag ON v = x"));
  }

  @Test
  void aConditionOnTheLeftSideGoesBelowALateralQuery() {
    PushIntoLateralRule rule = new PushIntoLateralRule();
    String query = "SELECT n FROM r, LATERAL (SELECT 1 / x AS n) l WHERE ";
    assertRewrites(rule, bound(query + "x <> 0"), "π[$2](dependentjoin(σ[$1 <> 0](r)))");
    assertLeaves(rule, bound(query + "n <> 0"));
  }

  @Test
  void aCountOfNoRowsIsZero() {
    OneRowRule rule = new OneRowRule();
    assertRewrites(
        rule,
        lateral("SELECT count(*), max(y) " + MATCHES),
        "π[coalesce($3, 0), $4](left[$0 = $2](r, γ[$0; count(), max($1)](domainjoin(γ[$0; ](π[$0](r))))))");
    assertRewrites(rule, lateral("SELECT x + 1 WHERE x > 0"), "π[$1 + 1](σ[$1 > 0](r))");
    assertLeaves(rule, lateral("SELECT count(*) " + MATCHES + " GROUP BY y"));
  }

  @Test
  void aLateralQueryWithoutTablesNeedsNoDistinctValues() {
    RowWiseRule rule = new RowWiseRule();
    assertRewrites(rule, lateral("VALUES (k), (x)"), "π[$2](domainjoin(r))");
    assertLeaves(rule, lateral("SELECT y " + MATCHES));
  }

  @Test
  void onlyWhatLiesBelowTheConditionsNeedsADomain() {
    DependentJoinRule rule = new DependentJoinRule();
    assertRewrites(
        rule,
        lateral("SELECT y " + MATCHES + " AND y < x"),
        "⋈[$2 = $0, $3 < $1 → $3](r, π[$1, $2](s))");
    assertRewrites(
        rule,
        lateral("SELECT DISTINCT y " + MATCHES),
        "⋈[$0 = $2 → $3](r, domainjoin(γ[$0; ](π[$0](r))))");
    assertLeaves(rule, bound("SELECT * FROM r, LATERAL (TABLE bag) l"));
  }

  @Test
  void equalitiesReplaceTheDomainOfAQueryThatCannotFail() {
    DropDomainRule rule = new DropDomainRule();
    assertRewrites(
        rule,
        perValue("SELECT max(y) " + MATCHES),
        "π[$3](left[$0 = $2](r, γ[$0; max($1)](π[$1, $2](s))))");
    assertLeaves(rule, perValue("SELECT max(1 / y) " + MATCHES));
    assertLeaves(rule, perValue("SELECT max(y) " + MATCHES + " AND y < x"));
  }

  @Test
  void aSelectReadsTheDomain() {
    DomainSelectRule rule = new DomainSelectRule();
    assertRewrites(
        rule,
        perValue("SELECT max(y) FROM s WHERE y < x"),
        "π[$3](left[$1 = $2](r, γ[$0; max($1)](⋈[$2 < $3 → $3, $2](s, γ[$0; ](π[$1](r))))))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void anAggregateGroupsByTheDomain() {
    DomainAggregateRule rule = new DomainAggregateRule();
    assertRewrites(
        rule, opened("SELECT DISTINCT y " + MATCHES), "γ[$0, $1; ](domainjoin(γ[$0; ](π[$0](r))))");
    assertRewrites(
        rule,
        opened("SELECT count(*) " + MATCHES + " HAVING count(*) > 1"),
        "π[$0, coalesce($2, 0)](left[$0 = $1](γ[$0; ](π[$0](r)), γ[$0; count()](domainjoin(γ[$0; ](π[$0](r))))))");
    assertLeaves(rule, opened("SELECT y " + MATCHES + " LIMIT 1"));
  }

  @Test
  void eachSideOfASetOperationGetsTheDomain() {
    DomainSetRule rule = new DomainSetRule();
    assertRewrites(
        rule,
        opened("SELECT y " + MATCHES + " EXCEPT TABLE bag"),
        "minus(domainjoin(γ[$0; ](π[$0](r))), domainjoin(γ[$0; ](π[$0](r))))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void whatReadsNoOuterValueIsTheSameForAll() {
    DomainProductRule rule = new DomainProductRule();
    RelNode union = opened("SELECT y " + MATCHES + " UNION ALL TABLE bag");
    assertRewrites(
        rule,
        new Stage(new DomainSetRule()).run(union),
        "union(domainjoin(γ[$0; ](π[$0](r))), join[true](γ[$0; ](π[$0](r)), bag))");
    assertLeaves(rule, union);
  }

  @Test
  void aLimitIsATopNOfEachValue() {
    DomainSortRule rule = new DomainSortRule();
    assertRewrites(
        rule,
        opened("SELECT y " + MATCHES + " ORDER BY y LIMIT 2"),
        "topn(domainjoin(γ[$0; ](π[$0](r))))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void bothSidesOfAnOuterJoinAgreeInTheDomain() {
    DomainMatchRule rule = new DomainMatchRule();
    assertRewrites(
        rule,
        opened("SELECT v FROM s LEFT JOIN bag ON v = x"),
        "left[$4 = $0](domainjoin(γ[$0; ](π[$1](r))), bag)");
    assertRewrites(
        rule,
        opened("SELECT v FROM s FULL JOIN bag ON v = y AND v = x"),
        "π[coalesce($0, $4), $1, $2, $3, $5](full[coalesce($0 = $4, $0 IS NULL = $4 IS NULL), $5 = $3, $5 = $0](domainjoin(γ[$0; ](π[$1](r))), domainjoin(γ[$0; ](π[$1](r)))))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void anInnerLateralQueryFindsTheDomainOnItsLeft() {
    DomainLateralRule rule = new DomainLateralRule();
    assertRewrites(
        rule,
        opened("SELECT n FROM bag, LATERAL (SELECT v + x AS n) i"),
        "dependentjoin(domainjoin(γ[$0; ](π[$1](r))))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void otherOperatorsKeepTheValuesApartThemselves() {
    DomainOperatorRule rule = new DomainOperatorRule();
    assertRewrites(
        rule,
        opened("SELECT rank() OVER (ORDER BY y) " + MATCHES),
        "window(domainjoin(γ[$0; ](π[$0](r))))");
    assertRewrites(
        rule,
        opened("SELECT count(*) " + MATCHES + " GROUP BY ROLLUP (y)"),
        "union(groupingsets(domainjoin(γ[$0; ](π[$0](r)))), join[true](anti[$0 = $1](γ[$0; ](π[$0](r)), domainjoin(γ[$0; ](π[$0](r)))), groupingsets(∅)))");
    assertLeaves(rule, opened("SELECT DISTINCT y " + MATCHES));
  }

  @Test
  void oneInequalityIsTestedOnTheExtremes() {
    ExtremesRule rule = new ExtremesRule(null);
    assertRewrites(
        rule,
        exists(MATCHES + " AND y > x"),
        "π[$0](semi[$2 = $0, $1 < $3](r, γ[$0; max($1)](π[$1, $2](σ[NOT $2 IS NULL](s)))))");
    assertRewrites(
        rule,
        exists("FROM bag WHERE v <= x"),
        "⋈[$1 >= $2 → $0](r, γ[; min($0)](σ[NOT $0 IS NULL](bag)))");
    assertRewrites(
        rule,
        exists("FROM bag WHERE v <> x"),
        "π[$0](semi[coalesce($1 <> $2, NOT $1 IS NULL)](r, π[CASE WHEN $1 = $2 THEN $1 ELSE NULL END](γ[$0; min($1), max($1)](π[true, $0](σ[NOT $0 IS NULL](bag))))))");
    assertLeaves(rule, exists(MATCHES + " AND y > x AND s.k < x"));
  }

  @Test
  void aSemiJoinWithAUniqueKeyIsAnInnerJoin() {
    UniqueMatchRule rule = new UniqueMatchRule();
    assertRewrites(rule, exists("FROM s WHERE s.k = x"), "⋈[$2 = $1 → $0](r, π[$0](s))");
    assertLeaves(rule, exists(MATCHES));
  }

  @Test
  void aKeyOfManyRowsGetsABoundThatMoves() {
    RelNode join =
        new Stage(new ExtremesRule(null)).run(exists("FROM s WHERE y = x AND s.k > r.k"));
    tables.holding("r", 10_000, 10_000, 10);
    assertRewrites(
        new KeyedBoundRule(new Estimator(join, tables::statistics)),
        join,
        "π[$0](σ[$2](movingbound(r, σ[NOT $0 IS NULL](γ[$0; max($1)](π[$2, $0](s))))))");
    tables.holding("r", 10_000, 10_000, 5_000);
    assertLeaves(new KeyedBoundRule(new Estimator(join, tables::statistics)), join);
  }

  private String joined(String sql) {
    RelNode root =
        new Stage(new AnyRule(), new SemiJoinRule(), new ExistsRule(), new DependentJoinRule())
            .run(bound(sql));
    return algebra(new Stage(new MergeRule()).run(root));
  }

  private RelNode exists(String from) {
    return new Stage(new SemiJoinRule(), new DependentJoinRule())
        .run(bound("SELECT k FROM r WHERE EXISTS (SELECT " + from + ")"));
  }

  private RelNode lateral(String query) {
    return bound("SELECT l.* FROM r, LATERAL (" + query + ") l");
  }

  /** With a domain above the input of the query's aggregate. */
  private RelNode perValue(String query) {
    return new Stage(new OneRowRule()).run(lateral(query));
  }

  /** Just the domain and the query's first operator that is no select. */
  private RelNode opened(String query) {
    RelNode outer = new DependentJoinRule().apply(lateral(query).getInput(0));
    RelNode join = new Stage(new DomainSelectRule()).run(Objects.requireNonNull(outer));
    return Nodes.all(join).stream()
        .filter(node -> node.getRelTypeName().equals("DomainJoin"))
        .findFirst()
        .orElseThrow();
  }
}
