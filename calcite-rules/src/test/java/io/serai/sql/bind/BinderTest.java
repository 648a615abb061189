package io.serai.sql.bind;

import static io.serai.sql.bind.Definitions.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** What a comparison with PostgreSQL cannot show: mirrored tables, reuse and limits. */
class BinderTest {
  private final Definitions definitions = new Definitions();
  private final Relation table = definitions.table("t", "k", "x");

  @Test
  void aQueryKnowsWhatItNamesAndWhatItScans() {
    View view = definitions.view("v", "SELECT k FROM t");
    BoundQuery query = definitions.query("SELECT 1 WHERE 1 IN (TABLE v)");
    assertThat(query.named()).containsExactly(view.id());
    assertThat(query.relations()).containsExactly(table.id());
  }

  @Test
  void generatedColumnsAreComputedOrFailByName() {
    definitions.mirrored(
        "line",
        null,
        new SourceTable.Attribute(1, "twice", Type.numeric(6, 1), "(qty * 2)"),
        new SourceTable.Attribute(2, "qty", Type.INTEGER, null),
        new SourceTable.Attribute(4, "words", Type.TEXT, "private.spell(qty)"),
        new SourceTable.Attribute(5, "mood", Definitions.MOOD, null),
        new SourceTable.Attribute(6, "glad", Type.BOOLEAN, "(mood = 'glad'::public.mood)"));
    BoundQuery query = definitions.query("SELECT twice, qty, glad FROM shop.line");
    assertThat(query.types()).containsExactly(Type.numeric(6, 1), Type.INTEGER, Type.BOOLEAN);
    assertThat(RelOptUtil.toString(query.root())).contains("($0, '2'::integer)", "'glad'");

    for (String reads : List.of("words", "*", "1 + length(words)")) {
      Problem problem = failure(() -> definitions.query("SELECT " + reads + " FROM shop.line"));
      assertThat(problem.state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED);
      assertThat(problem.message()).contains("\"words\" of table \"shop.line\"");
    }
  }

  @Test
  void anUnreadableTableFailsWithItsOwnProblem() {
    SeraiException unlogged = SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("cache is unlogged");
    definitions.mirrored("cache", unlogged.problem());
    assertThat(failure(() -> definitions.query("SELECT count(*) FROM shop.cache")))
        .isEqualTo(unlogged.at(22).problem());
  }

  @Test
  void aMirroredTableCannotBeChanged() {
    definitions.mirrored("sale", null);
    Problem problem = failure(() -> definitions.binder().change(change("DELETE FROM shop.sale")));
    assertThat(problem.state()).isEqualTo(SqlState.WRONG_OBJECT_TYPE);
    assertThat(problem.hint()).contains("source shop");
  }

  @Test
  void theSessionCannotReachAMaterializedViewThroughAPlainOne() {
    definitions.view("me", "SELECT current_user");
    Problem problem = failure(() -> definitions.view(99, "m", "SELECT * FROM me", true));
    assertThat(problem.message()).isEqualTo("current_user in a materialized view is not supported");
    assertThat(problem.position()).isEqualTo(15);
  }

  @Test
  void aQueryThatHoldsSomethingOfThisRunIsNotReusable() {
    definitions.view("today", "SELECT current_date");
    assertThat(definitions.query("SELECT date '2024-01-01', k FROM t").reusable()).isTrue();
    for (String sql : List.of("SELECT $1", "SELECT user", "SELECT date 'today'", "TABLE today")) {
      assertThat(definitions.query(sql).reusable()).as(sql).isFalse();
    }
  }

  @Test
  void aParameterKeepsTheTypeOfItsFirstUseThatImpliesOne() {
    assertThat(
            definitions
                .query("SELECT $2 FROM t WHERE $1 IS NULL OR k = $1 OR $2 > $1")
                .parameterTypes())
        .containsExactly(Type.INTEGER, Type.INTEGER);
  }

  @Test
  void parametersMustBeKnown() {
    assertThat(failure(() -> definitions.query("SELECT $2")).state())
        .isEqualTo(SqlState.INDETERMINATE_DATATYPE);
    assertThat(failure(() -> definitions.view("v", "SELECT $1")).state())
        .isEqualTo(SqlState.UNDEFINED_PARAMETER);
    Binder withOne = definitions.binder(List.of(Type.BOOLEAN), List.of(Value.TRUE));
    assertThat(failure(() -> withOne.query(Parser.query("SELECT $2"))).state())
        .isEqualTo(SqlState.UNDEFINED_PARAMETER);
  }

  @Test
  void aLongListOfValuesIsOneNode() {
    String sql = "INSERT INTO t VALUES (0, 0)" + ", (1, '2'::int + 1)".repeat(100_000);
    RelNode rows = definitions.binder().change(change(sql)).rows().root();
    assertThat(((ConstantRows) rows).rows()).hasSize(100_001);
  }

  @Test
  void aShortTextThatStandsForAVastTreeIsRefused() {
    String doubling =
        IntStream.range(1, 60)
            .mapToObj(i -> ", w%s AS (TABLE w%s UNION ALL TABLE w%s)".formatted(i, i - 1, i - 1))
            .collect(Collectors.joining("", "WITH w0 AS (SELECT 1)", " TABLE w59"));
    for (String sql :
        List.of(
            doubling,
            "SELECT " + "nullif(".repeat(60) + "k" + ", 1)".repeat(60) + " FROM t GROUP BY 1",
            "SELECT " + "(".repeat(60) + "true" + " BETWEEN false AND true)".repeat(60) + " FROM t",
            "SELECT " + "nullif((SELECT ".repeat(60) + "1" + "), 1)".repeat(60))) {
      assertThat(failure(() -> definitions.query(sql)).message())
          .isEqualTo("statement is too large");
    }
  }

  @Test
  void depthAddsUpThroughWithQueriesAndViews() {
    assertThat(definitions.query(chainOfWithQueries(180)).columnNames()).containsExactly("k", "x");
    assertThat(failure(() -> definitions.query(chainOfWithQueries(2000))).message())
        .isEqualTo("statement is nested more than 400 levels deep");

    String opening = "SELECT * FROM (".repeat(150);
    String closing = ") s".repeat(150);
    definitions.view("v1", opening + "TABLE t" + closing);
    definitions.view("v2", opening + "TABLE v1" + closing);
    assertThat(failure(() -> definitions.query(opening + "TABLE v2" + closing)).state())
        .isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
  }

  private static String chainOfWithQueries(int length) {
    return IntStream.rangeClosed(1, length)
        .mapToObj(i -> ", w%s AS (TABLE w%s)".formatted(i, i - 1))
        .collect(Collectors.joining("", "WITH w0 AS (TABLE t)", " TABLE w" + length));
  }

  private static Statement.Change change(String sql) {
    return (Statement.Change) Parser.statements(sql).get(0).tree();
  }
}
