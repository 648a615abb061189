package io.serai.sql.planner;

import io.serai.sql.planner.subquery.AnyRule;
import io.serai.sql.planner.subquery.ExistsRule;
import io.serai.sql.planner.subquery.InRule;
import io.serai.sql.planner.subquery.JoinConditionRule;
import io.serai.sql.planner.subquery.ScalarSubqueryRule;
import io.serai.sql.planner.subquery.SemiJoinRule;
import org.junit.jupiter.api.Test;

/** Subqueries become joins. */
class SubqueryRulesTest extends RuleTestBase {
  @Test
  void aJoinConditionWithASubqueryBecomesAFilter() {
    JoinConditionRule rule = new JoinConditionRule();
    assertRewrites(
        rule,
        bound("SELECT * FROM r JOIN bag ON x IN (SELECT y FROM s)"),
        "⋈[subquery → $0, $1, $2](r, bag)");
    assertLeaves(rule, bound("SELECT * FROM r JOIN bag ON x = v"));
  }

  @Test
  void anInThatMustBeTrueBecomesAJoin() {
    SemiJoinRule rule = new SemiJoinRule();
    assertRewrites(
        rule,
        bound("SELECT * FROM r WHERE x IN (TABLE bag)"),
        "⋈[$1 = $2 → $0, $1](r, γ[$0; ](bag))");
    assertLeaves(rule, bound("SELECT * FROM r WHERE k = 1 OR x IN (TABLE bag)"));
  }

  @Test
  void existsCountsAtMostOneRow() {
    ExistsRule rule = new ExistsRule();
    assertRewrites(
        rule,
        bound("SELECT k, EXISTS (TABLE bag) FROM r"),
        "⋈[ → $0, $2 > 0](r, γ[; count()](π[](γ[$0; ](π[true](bag)))))");
    assertLeaves(rule, bound("SELECT (TABLE bag) FROM r"));
  }

  @Test
  void aScalarSubqueryIsCheckedOnlyIfItCanHaveASecondRow() {
    ScalarSubqueryRule rule = new ScalarSubqueryRule();
    assertRewrites(
        rule,
        bound("SELECT (SELECT 1 / v FROM bag) FROM r"),
        "⋈[ → CASE WHEN single_row($2) THEN 1 / $3 ELSE NULL END](r, γ[; count(), min($0)](bag))");
    assertRewrites(
        rule,
        bound("SELECT (SELECT y FROM s WHERE k = 1) FROM r"),
        "⋈[ → CASE WHEN $2 = 1 THEN $3 ELSE NULL END](r, γ[; count(), min($0)](π[$2](σ[$0 = 1](s))))");
    assertRewrites(
        rule, bound("SELECT (SELECT max(v) FROM bag) FROM r"), "⋈[ → $2](r, γ[; max($0)](bag))");
    assertLeaves(rule, bound("SELECT EXISTS (TABLE bag) FROM r"));
  }

  @Test
  void inLooksForNullsOnlyIfThereCanBeAny() {
    InRule rule = new InRule();
    assertRewrites(
        rule,
        bound("SELECT x IN (TABLE bag) FROM r"),
        "⋈[ → $2 OR (NOT $3 IS NULL AND ($3 OR $1 IS NULL) AND NULL)](mark[$1](r, γ[$0; ](bag)), γ[; max($0)](π[$0 IS NULL](bag)))");
    assertRewrites(
        rule,
        bound("SELECT k IN (SELECT k FROM s) FROM r"),
        "π[$2](mark[$0](r, γ[$0; ](π[$0](s))))");
    assertLeaves(rule, bound("SELECT x < ANY (TABLE bag) FROM r"));
  }

  @Test
  void theOperandOfInKeepsItsGuard() {
    InRule rule = new InRule();
    assertRewrites(
        rule,
        bound("SELECT x = 0 OR 1 / x IN (TABLE bag) FROM r"),
        "⋈[ → $1 = 0 OR $2 OR (NOT $3 IS NULL AND ($3 OR CASE WHEN $1 = 0 THEN NULL ELSE 1 / $1 END IS NULL) AND NULL)](mark[CASE WHEN $1 = 0 THEN NULL ELSE 1 / $1 END](r, γ[$0; ](bag)), γ[; max($0)](π[$0 IS NULL](bag)))");
  }

  @Test
  void anyComparesWithTheExtremes() {
    AnyRule rule = new AnyRule();
    assertRewrites(
        rule,
        bound("SELECT x < ANY (TABLE bag) FROM r"),
        "⋈[ → NOT $3 IS NULL AND ($1 < $2 OR ($3 AND NULL))](r, γ[; max($0), max($1)](π[$0, $0 IS NULL](bag)))");
    assertLeaves(rule, bound("SELECT x = ANY (TABLE bag) FROM r"));
  }
}
