package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.serai.core.remote.Keep;
import io.serai.core.type.Type;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.keep.AuxiliaryGroupsRule;
import io.serai.sql.planner.keep.AuxiliaryRowsRule;
import io.serai.sql.planner.keep.AuxiliaryTotalsRule;
import io.serai.sql.planner.keep.EarlyValueRule;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeepRulesTest extends RuleTestBase {
  private static final Keeping AUXILIARY = new Keeping(7, table -> Keep.AUXILIARY);
  private static final Keeping NOTHING = new Keeping(7, table -> Keep.NOTHING);

  KeepRulesTest() {
    tables
        .with("sale", 1, "k int, r_k int, price money, share money, note text")
        .holding("sale", 100_000, 100_000, 100);
  }

  @Test
  void rowsAreFilteredAndProjected() {
    Rule<?> rule = new AuxiliaryRowsRule(AUXILIARY);
    assertKeeps(rule, "SELECT y FROM s WHERE k > 1", "rows{π[$2](σ[$0 > 1](s))}");
    assertKeeps(
        rule,
        "SELECT price * share, note LIKE 'a%' FROM sale",
        "rows{π[$2 * $3, $4 ~~ 'a%'](sale)}");
    assertKeeps(rule, "SELECT price, price * 2 FROM sale", "π[$0, $0 * 2](rows{π[$2](sale)})");
    assertKeepsNothing(new AuxiliaryRowsRule(NOTHING), "SELECT y FROM s WHERE k > 1");
  }

  @Test
  void aRowThatFailsKeepsItsOperands() {
    assertKeeps(
        new AuxiliaryRowsRule(AUXILIARY),
        "SELECT k FROM r WHERE 1 / x > 0",
        "π[$0](σ[CASE WHEN $2 THEN (1 / $1) > 0 ELSE true END]("
            + "rows{π[$0, failed.$1, failed](σ[(1 / $1) > 0](r))}))");
  }

  @Test
  void groupKeysAreStoredInPlaceOfTheirOperands() {
    Rule<?> rule = new AuxiliaryGroupsRule(AUXILIARY);
    assertKeeps(
        rule,
        "SELECT k % 2, count(k), max(r_k) FROM sale GROUP BY 1",
        "γ[$0; count(), max($1)](π[$1, $0](rows{π[$1, $0 % 2](sale)}))");
    assertKeepsNothing(rule, "SELECT k % 2 FROM sale");
  }

  @Test
  void sumsAreTakenBeforeStoring() {
    Rule<?> rule = new AuxiliaryTotalsRule(AUXILIARY);
    assertKeeps(
        rule,
        "SELECT r_k, sum(price), min(share) FROM sale GROUP BY 1",
        "γ[$0; sum($1), min($2)](π[$0, $2, $1](totals{π[$1, $3, $2](sale)}))");
    assertKeeps(
        rule,
        "SELECT sum(price * x), count(*) FROM sale JOIN r ON r_k = r.k",
        "π[$0, coalesce($1, 0)](γ[; sum($0), sum($1)]("
            + "⋈[$0 = $3 → $1 * $4::numeric, $2](totals{π[$1, $2](sale)}, r)))");
    assertKeeps(
        rule,
        "SELECT x, sum(price) FROM sale LEFT JOIN r ON r_k = r.k GROUP BY x",
        "γ[$0; sum($1)](π[$4, $1](left[$0 = $3](totals{π[$1, $2](sale)}, r)))");
    assertKeepsNothing(rule, "SELECT sum(price) FROM sale JOIN bag ON v = k");
    assertKeepsNothing(rule, "SELECT sum(price), max(price) FROM sale");
    assertKeeps(
        rule, "SELECT sum(f) FROM wide", "γ[; exact_sum($0)](π[$0](totals{π[exact($1)](wide)}))");
    assertKeepsNothing(rule, "SELECT sum(price) FROM r LEFT JOIN sale ON r_k = r.k");
  }

  @Test
  void aNarrowerValueIsComputedBelowALeftJoin() {
    Rule<?> rule = new EarlyValueRule(AUXILIARY);
    String from = " FROM sale LEFT JOIN r ON r_k = r.k";
    assertKeeps(
        rule,
        "SELECT length(note), x" + from,
        "π[$2, $4](left[$0 = $3](π[$1, $4, length($4)](sale), r))");
    assertKeepsNothing(rule, "SELECT note::int, x % 2" + from);
  }

  @Test
  void oneAuxiliaryViewServesSeveralScans() {
    assertThat(contents("SELECT r_k, y FROM s UNION ALL SELECT y, 1 FROM s WHERE k > 1", AUXILIARY))
        .containsExactly("rows (r_k, y, k > 1) of public.s");
    assertThat(
            contents(
                "SELECT r_k, sum(price) FROM sale GROUP BY 1"
                    + " UNION ALL SELECT 0, sum(price) FROM sale",
                AUXILIARY))
        .containsExactly("totals (r_k, sum(price), count(*)) of public.sale");
    assertThat(
            contents(
                "SELECT y FROM s WHERE k < 9 UNION ALL SELECT y FROM s WHERE k > 1", AUXILIARY))
        .hasSize(2);
  }

  @Test
  void theTopmostAggregatesAreAViewsState() {
    assertThat(
            contents(
                "SELECT x, avg(y) FROM r JOIN s ON r_k = r.k GROUP BY x ORDER BY 2 LIMIT 1",
                NOTHING))
        .containsExactly("totals (x, sum(y::numeric), count(*)) of public.r, public.s");
    assertThat(contents("SELECT r_k, max(y) FROM s GROUP BY 1 HAVING max(y) > 1", NOTHING))
        .containsExactly("rows (r_k, max(y)) of public.s");
    assertThat(contents("SELECT r_k, max(y), count(*) FROM s GROUP BY 1", NOTHING))
        .containsExactly("rows (r_k, max(y), count(*)) of public.s");
    assertThat(contents("SELECT max(f), avg(f) FROM wide", NOTHING))
        .containsExactly(
            "totals (sum(exact(f)), count(*)) of public.wide", "rows (max(f)) of public.wide");
  }

  @Test
  void otherwiseItsRowsAre() {
    assertThat(contents("SELECT x FROM r JOIN s ON r_k = r.k WHERE y > 1", NOTHING))
        .containsExactly("rows (x) of public.r, public.s");
    assertThat(contents("SELECT k FROM s ORDER BY y LIMIT 3", NOTHING))
        .containsExactly("rows (k, y) of public.s");
  }

  @Test
  void anInputKeepsItsAggregatesOfManyRows() {
    String sql = "SELECT x FROM r WHERE x > (SELECT sum(price) FROM sale%s)";
    String totals = "totals (%ssum(price), count(*)) of public.sale";
    assertThat(contents(sql.formatted(""), NOTHING)).contains(totals.formatted(""));
    String correlated = sql.formatted(" WHERE r_k = r.k");
    assertThat(contents(correlated, NOTHING)).contains(totals.formatted("r_k, "));
    tables.holding("sale", 100_000, 100_000, 50_000);
    assertThat(contents(correlated, NOTHING)).hasSize(1);
  }

  @Test
  void distinctValuesAreKeptOnlyIfTheyAreKnownToBeFew() {
    assertThat(contents("SELECT count(DISTINCT r_k) FROM sale", NOTHING))
        .contains("rows (r_k) of public.sale where NOT r_k IS NULL");
    assertThat(contents("SELECT count(DISTINCT day) FROM wide", NOTHING)).hasSize(1);
  }

  @Test
  void aLookupThatTheSourceIndexesIsPreferred() {
    tables.with("a", 0, "p int, q int").with("b", 0, "p int, z int").with("c", 0, "q int, z int");
    List.of("a", "b", "c").forEach(it -> tables.holding(it, 1_000_000, 1_000_000, 1_000_000));
    String sql = "SELECT count(*) FROM a, b, c WHERE a.p = b.p AND a.q = c.q AND b.z = c.z";
    long b = tables.bind("TABLE b").relations().iterator().next();
    for (boolean byP : List.of(true, false)) {
      Keeping keeping =
          new Keeping(
              7,
              table -> Keep.NOTHING,
              table -> List.of(List.of((table == b) == byP ? 1 : 2)),
              Promises.NONE);
      List<String> lines = plan(sql, keeping).explain();
      int change = Iterables.indexOf(lines, line -> line.startsWith("Change of public.a"));
      assertThat(lines.get(change + 1))
          .startsWith(byP ? "  Probe public.b by (p)" : "  Probe public.c by (q)");
    }
  }

  /** Stored tables are found by these. If one changes, an upgrade fills its table again. */
  @Test
  void anIdIsTheSameInAnyJvm() {
    assertThat(ids(tables, "SELECT y FROM s WHERE k > 1", AUXILIARY))
        .containsExactly(6152088082224629304L);
    assertThat(ids(tables, "SELECT r_k, sum(price * share) FROM sale GROUP BY 1", AUXILIARY))
        .containsExactly(5489150599977189194L);
    assertThat(ids(tables, "SELECT count(*) FROM r JOIN s ON r_k = r.k", NOTHING))
        .containsExactly(6113744926662805058L);
  }

  @Test
  void anIdFollowsOnlyWhatIsStored() {
    Tables first = new Tables().with("t", 1, "k int, x int, v varchar");
    Tables altered =
        new Tables().with("u", 1, "id int, z int, w text, more int").holding("u", 9, 9);
    List<Long> ids = ids(first, "SELECT x, v FROM t WHERE k > 1 AND x <> 2", AUXILIARY);
    assertThat(ids(altered, "SELECT w, z FROM u WHERE 2 <> z AND 1 < id", AUXILIARY))
        .isEqualTo(ids);
    assertThat(ids(first, "SELECT x, v FROM t WHERE k > 2 AND x <> 2", AUXILIARY))
        .isNotEqualTo(ids);
    assertThat(ids(altered, "SELECT z, count(*) FROM u GROUP BY 1", NOTHING))
        .isEqualTo(ids(first, "SELECT x, count(*) FROM t GROUP BY 1", NOTHING))
        .isNotEqualTo(
            ids(first, "SELECT x, count(*) FROM t GROUP BY 1", new Keeping(8, NOTHING.modes())));
  }

  @Test
  void anIdDoesNotFollowTheOrderOfJoins() {
    String sql = "SELECT count(*) FROM r, s, sale WHERE s.r_k = r.k AND sale.r_k = s.k";
    KeptTable before = plan(sql, NOTHING).kept().get(0);
    tables.holding("r", 9_000_000, 9_000_000).holding("sale", 5, 5, 5);
    KeptTable after = plan(sql, NOTHING).kept().get(0);
    assertThat(after.input()).isNotEqualTo(before.input());
    assertThat(after.id()).isEqualTo(before.id());
  }

  @Test
  void theFootprintSaysWhatEachTableIsFor() {
    Plan sum = plan("SELECT r_k, sum(price) FROM sale GROUP BY 1", AUXILIARY);
    assertThat(sum.isSelfMaintainable()).isTrue();
    assertThat(roles(sum)).containsExactly("OWN_STATE: it holds the view's own totals");
    assertThat(sum.footprint().tables().get(0).rows()).isEqualTo(100);
    Footprint.Table risky =
        plan("SELECT r_k, sum(k / 2 * k) FROM sale GROUP BY 1", AUXILIARY)
            .footprint()
            .tables()
            .get(0);
    assertThat(risky.contents())
        .isEqualTo("totals (r_k, sum((k / 2) * k), count(*)) of public.sale");
    assertThat(risky.rows()).isEqualTo(100);
    assertThat(plan("SELECT count(DISTINCT k) FROM sale", NOTHING).footprint().tables())
        .singleElement()
        .matches(totals -> totals.rows() <= 2);
    assertThat(roles(plan("SELECT max(y) FROM s", AUXILIARY)))
        .containsExactly("AUXILIARY: after a delete, max(y) needs the values that are left");
    String join = "SELECT x, y FROM r JOIN s ON r_k = r.k";
    assertThat(roles(plan(join, AUXILIARY)))
        .containsExactly(
            "AUXILIARY: a change of public.s probes it by (k)",
            "AUXILIARY: a change of public.r probes it by (r_k)");
    assertThat(plan(join, NOTHING).isSelfMaintainable()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT v FROM t ORDER BY x LIMIT 3",
        "SELECT v FROM t LIMIT 3",
        "SELECT v, row_number() OVER (ORDER BY x), lag(v) OVER () FROM t",
        "SELECT v, sum(x) OVER (ORDER BY x ROWS 1 PRECEDING) FROM t",
        "SELECT DISTINCT ON (x) v FROM t",
        "SELECT array_agg(v ORDER BY x), string_agg(v::text, '') FROM t",
        "SELECT (SELECT v FROM t WHERE x = r.k ORDER BY x LIMIT 1) FROM r",
        "SELECT v FROM t WHERE EXISTS (SELECT * FROM t u WHERE u.x = t.v LIMIT 1)",
        "SELECT v, y FROM t, LATERAL (SELECT y FROM s WHERE r_k = x ORDER BY y LIMIT 2) l",
        "SELECT v FROM (SELECT v, rank() OVER (ORDER BY x) n FROM t) a WHERE n < 3",
        "SELECT v FROM (SELECT v, row_number() OVER (PARTITION BY x) n FROM t) a WHERE n = 1"
      })
  void aColumnThatTheViewDoesNotNameIsNotRead(String sql) {
    tables.with("t", 0, "secret text, v int, x int");
    for (Keeping keeping : List.of(AUXILIARY, NOTHING)) {
      List<Type> read = new ArrayList<>();
      for (KeptTable table : plan(sql, keeping).kept()) {
        PlanNodes.<Boolean>rewrite(
            table.input(), (node, below) -> node.inputs().isEmpty() && read.addAll(node.types()));
      }
      assertThat(read).contains(Type.INTEGER).doesNotContain(Type.TEXT);
    }
  }

  private void assertKeeps(Rule<?> rule, String sql, String expected) {
    assertThat(algebra(new Stage(rule).descend(pruned(sql)))).isEqualTo(expected);
  }

  private void assertKeepsNothing(Rule<?> rule, String sql) {
    RelNode before = pruned(sql);
    assertThat(new Stage(rule).descend(before)).isSameAs(before);
  }

  private Plan plan(String sql, Keeping keeping) {
    return new Planner(tables::statistics).planView(tables.bind(sql), keeping);
  }

  private List<String> contents(String sql, Keeping keeping) {
    return plan(sql, keeping).footprint().tables().stream().map(Footprint.Table::contents).toList();
  }

  private static List<String> roles(Plan plan) {
    return plan.footprint().tables().stream().map(it -> it.role() + ": " + it.reason()).toList();
  }

  private static List<Long> ids(Tables tables, String sql, Keeping keeping) {
    Plan plan = new Planner(tables::statistics).planView(tables.bind(sql), keeping);
    return plan.kept().stream().map(KeptTable::id).toList();
  }
}
