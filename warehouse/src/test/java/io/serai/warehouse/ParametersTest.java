package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One statement, run again and again with other values. */
class ParametersTest extends WarehouseFixture {
  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE t (k int PRIMARY KEY, x numeric(5,2), s varchar(3))",
        "INSERT INTO t VALUES (1, 1.50, 'a'), (2, 2.50, 'b'), (3, NULL, NULL)");
  }

  @Test
  void eachRunSeesItsOwnValues() {
    PreparedStatement join =
        prepare("SELECT b.s FROM t a JOIN t b ON b.k = a.k + $2 WHERE a.k = $1");
    assertThat(query(join, 1, 1)).containsExactly("b");
    assertThat(query(join, 2, -1)).containsExactly("a");
    assertThat(query(join, null, 1)).isEmpty();
    assertThat(query(join, 1, null)).isEmpty();
    assertThat(query(join, 1, 0)).containsExactly("a");
  }

  @Test
  void changesRows() {
    PreparedStatement insert = prepare("INSERT INTO t VALUES ($1, $2, $3)");
    query(insert, 4, "4.125", "d");
    query(insert, 5, null, null);
    fails("22001", () -> query(insert, 6, "1", "long"));
    fails("22003", () -> query(insert, 6, "1000", "f"));
    fails("23502", () -> query(insert, null, "1", "f"));
    fails("23505", () -> query(insert, 4, "1", "f"));
    query(insert, 6, "6", "f");
    PreparedStatement update = prepare("UPDATE t SET x = x + $1 WHERE k = $2");
    query(update, BigDecimal.ONE, 1);
    fails("22003", () -> query(update, "999", 2));
    query(update, "999", 9);
    query(update, null, 6);
    PreparedStatement delete = prepare("DELETE FROM t WHERE k = $1");
    query(delete, 2);
    query(delete, 3);
    assertThat(rows("SELECT * FROM t ORDER BY k"))
        .containsExactly("1|2.50|a", "4|4.13|d", "5|null|null", "6|null|f");
  }

  @Test
  void raisesAnErrorOnlyIfARowReachesIt() {
    for (String quotient : List.of("6 / $1", "6 * k / $1")) {
      PreparedStatement divide = prepare("SELECT " + quotient + " FROM t WHERE k = $2");
      assertThat(query(divide, 2, 1)).containsExactly("3");
      fails("22012", () -> query(divide, 0, 1));
      assertThat(query(divide, 0, 9)).isEmpty();
      assertThat(query(divide, null, 1)).containsExactly("NULL");
      assertThat(query(divide, 3, 1)).containsExactly("2");
    }
  }

  @Test
  void valuesMayShapeThePlan() {
    PreparedStatement limited = prepare("SELECT k FROM t ORDER BY k LIMIT $1");
    assertThat(query(limited, 1)).containsExactly("1");
    fails("2201W", () -> query(limited, -1));
    assertThat(query(limited, 2)).containsExactly("1", "2");
    PreparedStatement optional = prepare("SELECT count(*) FROM t WHERE $1::int IS NULL OR k = $1");
    assertThat(query(optional, 1)).containsExactly("1");
    assertThat(query(optional, (Object) null)).containsExactly("3");
    assertThat(query(optional, 9)).containsExactly("0");
  }

  @Test
  void followsDefinitionsAndSettings() {
    PreparedStatement select = prepare("SELECT s FROM t WHERE k = $1");
    assertThat(query(select, 1)).containsExactly("a");
    run("DROP TABLE t");
    fails("42P01", () -> query(select, 1));
    run("CREATE TABLE t (s varchar(3), k bigint)", "INSERT INTO t VALUES ('new', 1)");
    run("CREATE SCHEMA o", "CREATE TABLE o.t AS SELECT 'o'::varchar AS s, 1 AS k");
    assertThat(query(select, 1)).containsExactly("new");
    run("SET search_path = o");
    assertThat(query(select, 1)).containsExactly("o");

    PreparedStatement day = prepare("SELECT $1::timestamptz::date");
    run("SET TIME ZONE 'UTC'");
    assertThat(query(day, "2024-01-01 23:00+00")).containsExactly("2024-01-01");
    run("SET TIME ZONE 'Asia/Tokyo'");
    assertThat(query(day, "2024-01-01 23:00+00")).containsExactly("2024-01-02");
  }

  @Test
  void sessionsShareAPlanButNoValues() {
    List<String> seen =
        IntStream.range(0, 200)
            .parallel()
            .mapToObj(i -> rows(warehouse.execute("SELECT k + $1 FROM t WHERE k = 1", i)).get(0))
            .toList();
    assertThat(seen).isEqualTo(IntStream.rangeClosed(1, 200).mapToObj(String::valueOf).toList());
  }

  private PreparedStatement prepare(String sql) {
    return session.prepare(session.parse(sql).get(0), List.of());
  }

  /** The first column of each row. */
  private List<String> query(PreparedStatement statement, Object... parameters) {
    List<Value> values = new ArrayList<>();
    for (Object parameter : parameters) {
      values.add(
          JavaValues.fromJava(
              parameter, statement.parameterTypes().get(values.size()), session.timeZone()));
    }
    List<String> firsts = new ArrayList<>();
    session.execute(
        statement,
        values,
        new ResultSink() {
          @Override
          public void columns(List<ResultColumn> columns) {}

          @Override
          public void notice(Problem notice) {}

          @Override
          public void rows(Batch rows) {
            for (int row = 0; row < rows.size(); row++) {
              firsts.add(Value.of(rows.column(0), row).toString());
            }
          }
        });
    return firsts;
  }
}
