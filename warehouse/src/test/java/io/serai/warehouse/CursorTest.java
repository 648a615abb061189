package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CursorTest extends WarehouseFixture {
  @BeforeEach
  void createTable() {
    run("CREATE TABLE t (n integer, word text)");
    TableChanges changes = new TableChanges();
    for (int n = 1; n <= 50_000; n++) {
      changes.insert(n % 7 == 0 ? Map.of("n", n) : Map.of("n", n, "word", "the number " + n));
    }
    warehouse.write("t", changes);
  }

  @Test
  void computesOnlyTheRowsThatAreFetched() {
    run("BEGIN", "DECLARE c CURSOR FOR SELECT a.n + b.n FROM t a, t b");
    assertThat(rows("FETCH 3 FROM c")).hasSize(3);
    assertThat(run("MOVE 5000 IN c").tag()).hasToString("MOVE 5000");
    run("COMMIT");
    fails("34000", "FETCH c");
  }

  @Test
  void scrollsThroughRowsThatHaveLeftTheMemory() {
    run("DECLARE c SCROLL CURSOR WITH HOLD FOR SELECT * FROM t ORDER BY n", "DROP TABLE t");
    assertThat(rows("FETCH LAST c")).containsExactly("50000|the number 50000");
    assertThat(rows("FETCH ABSOLUTE 2050 c")).containsExactly("2050|the number 2050");
    assertThat(rows("FETCH BACKWARD 6 c")).startsWith("2049|the number 2049").endsWith("2044|null");
  }

  @Test
  void anyNumberOfCursorsKeepTheirPlaces() {
    run("BEGIN");
    for (int i = 0; i < 40; i++) {
      run("DECLARE c" + i + " CURSOR FOR SELECT n FROM t WHERE n <= 3000 ORDER BY n");
      run("MOVE " + (i + 1) + " c" + i);
    }
    warehouse.execute("DELETE FROM t");
    for (int i = 0; i < 40; i++) {
      assertThat(rows("FETCH RELATIVE 2100 c" + i)).containsExactly(String.valueOf(i + 2101));
    }
  }

  @Test
  void takesParametersAndExplainsAPreparedStatement() {
    session.execute("DECLARE c CURSOR WITH HOLD FOR SELECT word FROM t WHERE n = $1", 3);
    assertThat(rows("FETCH ALL c")).containsExactly("the number 3");
    run("PREPARE p AS SELECT word FROM t WHERE n = $1");
    assertThat(rows(session.execute("EXECUTE p ($1 + 1)", 3))).containsExactly("the number 4");
    assertThat(rows("EXPLAIN EXECUTE p (5)"))
        .isEqualTo(rows("EXPLAIN SELECT word FROM t WHERE n = 5"));
  }
}
