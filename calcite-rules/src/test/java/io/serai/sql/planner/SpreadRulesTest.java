package io.serai.sql.planner;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The joins of views on three members. A star marks what is broadcast. */
class SpreadRulesTest {
  /** A single node joins these at once, since a result of two would be as large as l. */
  private static final String STAR = "SELECT x, y, l.k FROM c, o, l WHERE c.k = z AND o.k = o_k";

  private final Tables tables =
      new Tables()
          .with("c", 1, "k int, n_k int, x int")
          .with("o", 1, "k int, c_k int, y int")
          .with("l", 1, "k int, o_k int, z int, tenant int")
          .with("n", 1, "k int, w int")
          .with("p", 0, "a int, b int")
          .with("q", 0, "a int, b int");

  @Test
  void inputsWithAVariableInCommonAreSplitByIt() {
    sizes(900_000, 1_000_000, 0);
    assertThat(shape("SELECT x, y FROM c, o WHERE c.k = c_k")).isEqualTo("(c o)");
    assertThat(shape("SELECT p.b, q.b, r.b FROM p, q, q r WHERE p.a = q.a AND q.a = r.a"))
        .doesNotContain("*")
        .containsOnlyOnce("(");
  }

  @Test
  void aSmallInputThatLacksItIsBroadcast() {
    sizes(100_000, 1_000_000, 4_000_000);
    assertThat(shape(STAR)).isEqualTo("(c* o l)");
  }

  @Test
  void allButTheLargestAreBroadcastIfTheyAreSmallTogether() {
    sizes(10_000, 100_000, 4_000_000);
    assertThat(shape(STAR)).isEqualTo("(c* o* l)");
  }

  @Test
  void aJoinIsCutAtItsSmallestResultIfTooMuchWouldBeBroadcast() {
    sizes(900_000, 1_000_000, 4_000_000);
    assertThat(shape(plan(STAR, 1).root())).isEqualTo("(c o l)");
    assertThat(shape(STAR)).isEqualTo("(o (c l))");
    tables.holding("n", 25, 25);
    assertThat(shape(STAR.replace("FROM", ", w FROM n,") + " AND n.k = n_k"))
        .containsOnlyOnce("*")
        .contains("n*");
  }

  @Test
  void moreMembersBroadcastLess() {
    sizes(100_000, 1_000_000, 4_000_000);
    assertThat(shape(plan(STAR, 100).root())).isEqualTo("(o (c l))");
  }

  @Test
  void tinyTablesAreBroadcastButNotEmptyOnes() {
    assertThat(shape(STAR)).doesNotContain("*");
    sizes(100, 200, 300);
    assertThat(shape(STAR)).isEqualTo("(c* o* l)");
  }

  @Test
  void anEmptyTableIsBroadcastBesideALargeOne() {
    tables.holding("c", 1_000_000, 1_000_000, 25);
    assertThat(shape("SELECT x, w FROM c, n WHERE n.k = n_k")).isEqualTo("(n* c)");
  }

  @Test
  void aSingleRowIsAlwaysBroadcast() {
    assertThat(shape("SELECT x, s FROM c, (SELECT sum(z) s FROM l) t")).isEqualTo("(l* c)");
  }

  @Test
  void crossAndRangeJoinsBroadcastTheirSmallerSide() {
    sizes(900_000, 1_000_000, 0);
    assertThat(shape("SELECT x, y FROM o, c")).isEqualTo("(c* o)");
    assertThat(shape("SELECT x, y FROM o, c WHERE x < y")).isEqualTo("(c* o)");
  }

  @Test
  void aResultWithoutAKeyIsStoredOnlyIfItIsMeasuredToBeSmall() {
    String sql = "SELECT p.a, q.b, r.b FROM p, q, q r WHERE p.b = q.a AND q.b = r.a";
    assertThat(shape(sql)).containsOnlyOnce("(").containsOnlyOnce("*");
    tables.holding("p", 900_000, 1000, 1000).holding("q", 1_000_000, 1000, 1000);
    assertThat(shape(sql)).isEqualTo("(p* q q)");
    tables.holding("p", 900_000, 1000, 900_000).holding("q", 1_000_000, 1_000_000, 1000);
    assertThat(shape(sql)).isEqualTo("((p q) q)");
  }

  @Test
  void aColumnThatNoProbeUsesDoesNotSplitAJoin() {
    sizes(900_000, 1_000_000, 4_000_000);
    tables.holding("c", 900_000, 900_000, 1).holding("o", 1_000_000, 1_000_000, 1);
    tables.holding("l", 4_000_000, 4_000_000, 1_000_000, 900_000, 1);
    assertThat(shape(STAR + " AND n_k = c_k AND c_k = tenant")).isEqualTo("(o (c l))");
  }

  @Test
  void theSmallRightSideOfAMatchIsBroadcast() {
    sizes(10_000, 1_000_000, 0);
    assertThat(shape("SELECT x, y FROM o LEFT JOIN c ON c.k = c_k")).isEqualTo("[c* o]");
    assertThat(shape("SELECT y FROM o WHERE NOT EXISTS (SELECT FROM c WHERE x = y)"))
        .isEqualTo("[c* o]");
  }

  @Test
  void aRightSideThatIsLargeOrShownIsNot() {
    sizes(10_000, 1_000_000, 0);
    assertThat(shape("SELECT x, y FROM c LEFT JOIN o ON c.k = c_k")).isEqualTo("[o c]");
    assertThat(shape("SELECT x, y FROM o FULL JOIN c ON c.k = c_k")).isEqualTo("[c o]");
  }

  @Test
  void aMatchWithoutAKeyBroadcastsItsRightSideIfThatIsTheSmaller() {
    sizes(900_000, 1_000_000, 0);
    assertThat(shape("SELECT x, y FROM o LEFT JOIN c ON x < y")).isEqualTo("[c* o]");
    assertThat(shape("SELECT x, y FROM c LEFT JOIN o ON x < y")).isEqualTo("[o c]");
  }

  @Test
  void theBodyOfARecursionIsLeftAlone() {
    tables.holding("p", 10, 10, 10);
    String sql =
        "WITH RECURSIVE r(a) AS (SELECT 1 UNION SELECT b FROM r JOIN p USING (a)) SELECT a FROM r";
    assertThat(PlanNodes.outline(plan(sql, 3).root()))
        .isEqualTo(PlanNodes.outline(tables.view(sql).root()));
  }

  @Test
  void oneMemberAndQueriesKeepTheirPlans() {
    sizes(100, 200, 300);
    assertThat(plan(STAR, 1).root()).isEqualTo(tables.view(STAR).root());
    assertThat(new Planner(tables::statistics).spreadOver(3).planQuery(tables.bind(STAR)).root())
        .isEqualTo(tables.query(STAR).root());
  }

  @Test
  void noJoinIsShared() {
    assertThat(plan(STAR, 1).joins()).isNotEmpty();
    assertThat(plan(STAR, 3).joins()).isEmpty();
  }

  @Test
  void aLongChainIsCutIntoPairs() {
    String sql =
        IntStream.range(1, 30)
            .mapToObj(i -> " JOIN o o%d ON o%d.k = o%d.c_k".formatted(i, i, i - 1))
            .collect(joining("", "SELECT o0.y FROM o o0", ""));
    assertThat(shape(sql)).doesNotContain("*");
  }

  @Test
  void explainSaysWhatIsBroadcast() {
    sizes(100_000, 1_000_000, 4_000_000);
    List<String> lines = plan(STAR, 3).explain();
    assertThat(lines)
        .containsOnlyOnce("  Broadcast to every member  (rows=1.00)")
        .filteredOn(line -> line.contains("whole on every member"))
        .containsExactly(
            "  Index of public.c by (k) holding (k, x), whole on every member  (rows=100000)");
  }

  private void sizes(long c, long o, long l) {
    tables.holding("c", c, c, 25).holding("o", o, o, c).holding("l", l, l, o, c);
  }

  private Plan plan(String sql, int members) {
    return new Planner(tables::statistics).spreadOver(members).planView(tables.bind(sql));
  }

  private String shape(String sql) {
    return shape(plan(sql, 3).root());
  }

  private String shape(PlanNode node) {
    if (node instanceof PlanNode.Scan scan) {
      return tables.nameOf(scan.relation());
    }
    String inputs = node.inputs().stream().map(this::shape).collect(joining(" "));
    if (node instanceof PlanNode.Join) {
      return "(" + inputs + ")";
    }
    return node instanceof Match
        ? "[" + inputs + "]"
        : inputs + (node instanceof Broadcast ? "*" : "");
  }
}
