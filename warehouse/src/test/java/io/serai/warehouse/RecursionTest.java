package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recursions that PostgreSQL would never finish, so it cannot be asked. */
class RecursionTest extends WarehouseFixture {
  @BeforeEach
  void createTable() {
    run("CREATE TABLE edge (a int, b int)", "INSERT INTO edge VALUES (1, 2), (2, 3), (2, 3)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1 AS n, '' AS path UNION SELECT b, path || b FROM r JOIN edge ON a = n",
        "SELECT 1 AS n UNION ALL SELECT b FROM r JOIN edge ON a = n"
      })
  void aCycleFailsTheViewUntilItIsRemoved(String recursion) {
    String query = "WITH RECURSIVE r AS (" + recursion + ") SELECT DISTINCT n FROM r";
    run("CREATE MATERIALIZED VIEW v AS " + query, "TABLE v", "INSERT INTO edge VALUES (3, 1)");
    assertThat(fails("54000", "TABLE v").message()).contains("does not end");
    fails("54000", query);

    run("INSERT INTO edge VALUES (1, 4)");
    fails("54000", "TABLE v");
    run("DELETE FROM edge WHERE a = 3");
    assertThat(rows("TABLE v")).containsExactlyInAnyOrder("1", "2", "3", "4");
  }

  @Test
  void manyRowsLoseOneWayAndGainTwo() {
    run(
        "INSERT INTO edge SELECT a, b FROM generate_series(4, 6) a, generate_series(100, 199) b",
        "INSERT INTO edge VALUES (0, 4)",
        """
        CREATE MATERIALIZED VIEW v AS
        WITH RECURSIVE r AS (SELECT 0 AS n UNION ALL SELECT b FROM r JOIN edge ON a = n) TABLE r""",
        "TABLE v",
        "BEGIN",
        "DELETE FROM edge WHERE a = 4",
        "INSERT INTO edge VALUES (0, 5), (0, 6)",
        "COMMIT");
    assertThat(rows("SELECT count(*), sum(n) FROM v")).containsExactly("204|29915");
  }

  @Test
  void aLimitEndsAQueryThatWouldGoOn() {
    String counter = "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r) TABLE r";
    assertThat(rows(counter + " LIMIT 3")).containsExactly("1", "2", "3");
    fails("54000", counter);
  }
}
