package io.serai.cluster.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.function.Volatiles;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.LastingScan;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans as bytes. The acceptance tests send those of TPC-H, and run them. */
class PlanCodecTest {
  private static final PlanNode.Scan SCAN =
      new PlanNode.Scan(1, Selection.of(List.of(1)), List.of(Type.BOOLEAN));

  private static final List<Attribute> COLUMNS =
      List.of(
          column(1, "k", Type.INTEGER),
          column(2, "n", Type.NUMERIC),
          column(3, "s", Type.TEXT),
          column(4, "at", Type.TIMESTAMPTZ),
          column(5, "doc", Type.JSONB),
          column(6, "list", Type.arrayOf(Type.INTEGER)),
          column(7, "mood", Type.enumeration("mood", List.of("sad", "glad"))),
          column(8, "f", Type.DOUBLE));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k + 1 a, upper(s) || 'a text with ü, \" and 😀' b, n * 1e40 c, f / 'NaN' FROM t WHERE k > 3",
        "SELECT * FROM (VALUES (1, NULL, '\\xff00ff00ff00ff00'::bytea), (-1, 1.50, '')) v",
        "SELECT date_trunc('day', at), at::date, at + interval '1 month 2 days' FROM t",
        "SELECT s FROM t WHERE at > now() - interval '1 day'",
        "SELECT doc -> 'a' a, jsonb_path_query(doc, '$.b[*]'), doc @> '{\"a\": [1, null]}' FROM t",
        "SELECT list || ARRAY[k, NULL], ROW(k, s), e, i FROM t, unnest(list) WITH ORDINALITY u(e, i)",
        "SELECT mood, max(mood), mood::text t FROM t WHERE mood < 'glad' GROUP BY mood",
        "SELECT CASE WHEN s ~ '^a+' THEN k END, coalesce(s, 'x'), s LIKE 'a%' a, k IN (1, 2) FROM t",
        "SELECT s, mood, avg(n), stddev(f), count(DISTINCT k) FROM t GROUP BY CUBE (s, mood)",
        "SELECT string_agg(s, ',' ORDER BY n DESC), percentile_cont(0.5) WITHIN GROUP (ORDER BY f)"
            + " FROM t",
        "SELECT rank() OVER (ORDER BY n), lag(s) OVER (PARTITION BY mood ORDER BY k),"
            + " sum(n) OVER (ORDER BY k ROWS 2 PRECEDING EXCLUDE TIES),"
            + " min(k) OVER (ORDER BY at RANGE interval '1 month' PRECEDING) FROM t",
        "SELECT k FROM t ORDER BY n OFFSET 2 ROWS FETCH FIRST 3 ROWS WITH TIES",
        "SELECT k FROM t OFFSET 5",
        "SELECT k, (SELECT s FROM t u WHERE u.n = t.f), EXISTS (SELECT FROM t LIMIT 1) FROM t",
        "SELECT a.k, b.s FROM t a FULL JOIN t b ON a.s = b.s AND a.n < b.n",
        "SELECT a.s FROM t a, t b, t c WHERE a.n < b.n AND b.s = c.s AND a.k NOT IN (SELECT f FROM t)",
        "SELECT s FROM t EXCEPT ALL SELECT mood::text FROM t UNION ALL SELECT 'x'",
        "WITH RECURSIVE r(a) AS (SELECT 1 UNION SELECT k + 1 FROM r JOIN t ON k = a) SELECT a FROM r"
      })
  void aViewComesBackEqual(String sql) {
    PlanNode plan = view(sql);
    assertThat(PlanNodes.outline(sent(plan))).isEqualTo(PlanNodes.outline(withoutHints(plan)));
  }

  @Test
  void whatIsUsedManyTimesComesBackAsOneObject() {
    Expr condition = new Expr.Input(0, Type.BOOLEAN);
    PlanNode plan = SCAN;
    for (int i = 0; i < 100; i++) {
      condition = new Expr.Special(Expr.Form.AND, List.of(condition, condition), Type.BOOLEAN);
      plan = new PlanNode.Union(List.of(plan, plan));
    }
    PlanNode filter = new PlanNode.Compute(plan, List.of(condition), List.of());

    List<PlanNode> read = PlanCodec.read(PlanCodec.write(List.of(filter, plan)));

    // AssertJ would print them if they differed, which takes 2¹⁰⁰ steps.
    PlanNode.Compute first = (PlanNode.Compute) read.get(0);
    List<Expr> operands = first.conditions().get(0).operands();
    assertThat(List.of(first.input(), first.input().inputs().get(0), operands.get(0)))
        .map(System::identityHashCode)
        .containsExactly(
            System.identityHashCode(read.get(1)),
            System.identityHashCode(read.get(1).inputs().get(1)),
            System.identityHashCode(operands.get(1)));
  }

  @Test
  void depthTakesNoStack() {
    PlanNode plan = SCAN;
    for (int i = 0; i < 20_000; i++) {
      plan = new PlanNode.Negate(plan);
    }
    int depth = 0;
    for (PlanNode node = sent(plan); !node.inputs().isEmpty(); node = node.inputs().get(0)) {
      depth++;
    }
    assertThat(depth).isEqualTo(20_000);
  }

  @Test
  void aConstantMayBeLongerThanJacksonAllowsByDefault() {
    Value text = JavaValues.fromJava("x".repeat(16_000_000));
    PlanNode plan = new PlanNode.Constant(List.of(text.type()), List.of(List.of(text)));
    assertThat(sent(plan).equals(plan)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.lang.ProcessBuilder", "io.serai.sql.plan.StarNode", "IndexScan"})
  void aClassThatIsNoPartOfAPlanIsRefused(String name) {
    assertRefused(text(SCAN).replace("PlanNode$Scan", name), "is no part of a plan");
  }

  @Test
  void aMethodThatIsNoRoutineIsRefused() throws NoSuchMethodException {
    String text = text(view("SELECT abs(k) FROM t"));
    String foreign = Math.class.getMethod("abs", long.class).toString();
    assertRefused(text.replaceFirst("public static [^\"]*", foreign), "is no routine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[[",
        "[[\"PlanNode$Negate\"]]",
        "[[\"PlanNode$Negate\",0]]",
        "[[\"PlanParts$Zone\",\"UTC\"],[\"PlanParts$Plans\",[0]]]"
      })
  void damagedBytesAreRefused(String text) {
    assertRefused(text, "cannot read a plan");
  }

  @Test
  void whatOnlyTheLeaderCanRunIsNotWritten() {
    assertThatThrownBy(() -> sent(new LastingScan(SCAN))).hasMessageContaining("LastingScan");
    List<Expr> counted = List.of(Volatiles.nextValue(0, () -> 1));
    assertThatThrownBy(() -> sent(new PlanNode.Compute(SCAN, List.of(), counted)))
        .hasMessageContaining("cannot hold Volatiles.next");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg_get_userbyid(k)", "k::regclass", "s::regtype", "current_setting(s)"})
  void noViewCallsARoutineThatIsGivenTheSession(String call) {
    assertThatThrownBy(() -> view("SELECT " + call + " FROM t"))
        .hasMessageContaining("in a materialized view");
  }

  private static void assertRefused(String text, String why) {
    assertThatThrownBy(() -> PlanCodec.read(text.getBytes(UTF_8)))
        .isInstanceOf(SeraiException.class)
        .hasMessageContaining(why);
  }

  private static String text(PlanNode plan) {
    return new String(PlanCodec.write(List.of(plan)), UTF_8);
  }

  private static PlanNode sent(PlanNode plan) {
    return PlanCodec.read(PlanCodec.write(List.of(plan))).get(0);
  }

  private static PlanNode withoutHints(PlanNode plan) {
    return PlanNodes.rewrite(
        plan,
        (node, below) ->
            node instanceof PlanNode.Scan scan
                ? new PlanNode.Scan(
                    scan.relation(), Selection.of(scan.selection().columnIds()), scan.types())
                : node.with(below, UnaryOperator.identity()));
  }

  private static PlanNode view(String sql) {
    Catalog empty = Catalog.empty("test");
    Catalog catalog =
        empty.withRelation(new LocalTable(empty.nextId(), "public", "t", COLUMNS, List.of(1)));
    BindSettings settings =
        new BindSettings(
            List.of("public"),
            ZoneId.of("Pacific/Apia"),
            Instant.EPOCH,
            "",
            name -> null,
            List.of(),
            List.of(),
            false);
    Statement create = Parser.statements("CREATE VIEW v AS " + sql).get(0).tree();
    return new Planner(table -> Statistics.EMPTY)
        .spreadOver(3)
        .planView(
            new Binder(catalog, settings)
                .view(((Statement.CreateView) create).query(), List.of(), true)
                .query())
        .root();
  }

  private static Attribute column(int id, String name, Type type) {
    return new Attribute(id, name, type, id == 1, null, null);
  }
}
