package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.table.Selection.Bound;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.ValueNeeded;
import io.serai.sql.planner.lower.Instantiation;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A plan made without the values, once it is given them, is the plan made with them. */
class DeferredParametersTest {
  private static final LocalDate DAY = LocalDate.of(2024, 2, 29);

  private final Tables tables =
      new Tables()
          .with("r", 1, "k int, x money, s text, d date, c char, v varchar")
          .with("s", 1, "k int, r int, y int")
          .holding("r", 1000, 1000)
          .holding("s", 6000, 6000, 1000);

  @Test
  void aKeyIsStillLookedUp() {
    PlanNode kept = plan("SELECT s FROM r WHERE k = $1", values(1), true);
    for (int key = 1; key <= 2; key++) {
      Value value = Value.of(Type.INTEGER, key);
      assertThat(bounds(new Instantiation(kept).with(List.of(value))))
          .containsExactly(new Bound(1, value, value));
    }
  }

  @Test
  void boundsScansAlike() {
    same("SELECT s FROM r WHERE k = $1", 5L);
    same("SELECT s FROM r WHERE $1 + 1 = k", 5);
    same("SELECT s FROM r WHERE k = $1::int", "5");
    same("SELECT s FROM r WHERE k BETWEEN $1 AND $2 AND k > 3", 1, 9);
    same("SELECT s FROM r WHERE k IN ($1, 4, $2)", 7, 2);
    same("SELECT s FROM r WHERE k NOT IN ($1, $2)", 7, 2);
    same("SELECT k FROM r WHERE x = $1", new BigDecimal("1.5"));
    same("SELECT k FROM r WHERE x = $1", 2);
    same("SELECT k FROM r WHERE s = $1 AND v = $1 AND d >= $2", "ab", DAY);
    same(
        "SELECT k FROM r WHERE c = $1",
        JavaValues.fromJava("ab", Type.of(Kind.CHAR), ZoneOffset.UTC));
    same("SELECT s FROM r WHERE k = $1", Value.nullOf(Type.INTEGER));
  }

  @Test
  void reachesEveryOperator() {
    same("SELECT s, y FROM r JOIN s ON r.k = s.r WHERE r.k = $1", 5);
    same("SELECT s, y FROM r JOIN s ON r.k = s.r WHERE r.k = $1", 5L);
    same("SELECT s FROM r JOIN s ON r.k = s.r AND (r.s = $1 OR y = $2)", "a", 5);
    same("SELECT y, count(*) FROM s WHERE r = $1 GROUP BY y ORDER BY 2 LIMIT 3", 5);
    same("SELECT k FROM r WHERE k = $1 UNION ALL SELECT k FROM s WHERE y = $1", 5);
    same("SELECT k FROM r WHERE k NOT IN (SELECT k FROM s WHERE y = $1)", 5);
    same("SELECT $1, $2 || 'b'", true, "a");
  }

  @Test
  void provesTheSameCallsSafe() {
    same("SELECT s FROM r JOIN s ON r.k = s.r WHERE y / $1 = 1 AND s LIKE $2", 2, "a%");
    same("SELECT x * $1 + $1, extract(year FROM d) FROM r", BigDecimal.TEN);
    same("SELECT CASE WHEN $1 = 0 THEN 0 ELSE 6 / $1 END FROM r", 2);
  }

  @Test
  void valuesThatCanRaiseAnErrorGetTheirOwnPlan() {
    refusedAtRun("SELECT k / $1 FROM r", 0);
    refusedAtRun("SELECT count(k / $1) FROM r", 0);
    refusedAtRun("SELECT k FROM r WHERE k = 1 / $1", 0);
    refusedAtRun("SELECT k FROM r WHERE s LIKE $1", "a\\");
  }

  @Test
  void valuesThatShapeThePlanAreNotDeferred() {
    notDeferred("SELECT k FROM r LIMIT $1", 1);
    notDeferred("SELECT k FROM r WHERE $1", true);
    notDeferred("SELECT k FROM r WHERE $1 IS NULL OR k = $1", 1);
    notDeferred("SELECT k FROM r WHERE k = $1", BigDecimal.ONE);
    notDeferred("SELECT k FROM r WHERE d < $1", DAY.atStartOfDay());
    notDeferred("VALUES ($1), ($2)", 1, 2);
    notDeferred("SELECT $1" + " + $1".repeat(60), 1);
  }

  private void same(String sql, Object... parameters) {
    List<Value> values = values(parameters);
    assertThat(new Instantiation(plan(sql, values, true)).with(values))
        .as(sql)
        .isEqualTo(plan(sql, values, false));
  }

  private void refusedAtRun(String sql, Object... parameters) {
    PlanNode kept = plan(sql, values(parameters), true);
    assertThatThrownBy(() -> new Instantiation(kept).with(values(parameters)), sql)
        .isInstanceOf(ValueNeeded.class);
  }

  private void notDeferred(String sql, Object... parameters) {
    assertThatThrownBy(() -> plan(sql, values(parameters), true), sql)
        .isInstanceOf(ValueNeeded.class);
  }

  private PlanNode plan(String sql, List<Value> values, boolean deferred) {
    return new Planner(tables::statistics).planQuery(tables.bind(sql, values, deferred)).root();
  }

  private static List<Value> values(Object... parameters) {
    return Arrays.stream(parameters)
        .map(it -> it instanceof Value value ? value : JavaValues.fromJava(it))
        .toList();
  }

  private static Stream<Bound> bounds(PlanNode node) {
    return node instanceof PlanNode.Scan scan
        ? scan.selection().bounds().stream()
        : node.inputs().stream().flatMap(DeferredParametersTest::bounds);
  }
}
