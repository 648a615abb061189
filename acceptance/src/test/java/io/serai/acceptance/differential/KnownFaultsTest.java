package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The smallest case of each kind of wrong answer that maintained views are prone to. */
class KnownFaultsTest {
  private static final String DIVISION_BY_ZERO = "ERROR 22012";
  private static final String SECOND_ROW = "ERROR 21000";

  private Twins twins;

  @BeforeEach
  void createTables() throws SQLException {
    twins =
        new Twins(
            Twins.Tables.LOCAL,
            List.of(
                "CREATE TABLE t (k int, x int)",
                "CREATE TABLE u (k int, x int)",
                "CREATE TABLE spelled (id int, n numeric, f float8, span interval, doc jsonb)"));
  }

  @AfterEach
  void dropTables() throws SQLException {
    twins.close();
  }

  @Test
  void aNullEmptiesNotInUntilItGoes() throws SQLException {
    view("SELECT k FROM t WHERE k NOT IN (SELECT k FROM u)");
    after("INSERT INTO t VALUES (1), (2), (NULL)", "1", "2", "NULL");
    after("INSERT INTO u VALUES (2)", "1");
    after("INSERT INTO u VALUES (NULL)");
    after("DELETE FROM u WHERE k IS NULL", "1");
  }

  @Test
  void aKeyThatWasEmptiedIsNoMatch() throws SQLException {
    view("SELECT t.k, u.k AS other FROM t FULL JOIN u ON t.k = u.k");
    after("INSERT INTO u VALUES (7)", "NULL 7");
    after("DELETE FROM u");
    after("INSERT INTO t VALUES (7)", "7 NULL");
  }

  @Test
  void nullKeysOfAFullJoinStayApart() throws SQLException {
    view("SELECT t.k, u.k AS other FROM t FULL JOIN u ON t.k = u.k");
    after("INSERT INTO t VALUES (NULL)", "NULL NULL");
    after("INSERT INTO u VALUES (NULL)", "NULL NULL", "NULL NULL");
  }

  @Test
  void anOuterJoinPadsEachDuplicate() throws SQLException {
    view("SELECT k, u.x FROM t LEFT JOIN u USING (k)");
    after("INSERT INTO t VALUES (1), (1)", "1 NULL", "1 NULL");
    after("INSERT INTO u VALUES (1, 5)", "1 5", "1 5");
    after("DELETE FROM u", "1 NULL", "1 NULL");
  }

  @Test
  void aJoinConditionFailsOnlyWhileAPairReachesIt() throws SQLException {
    view("SELECT t.x, u.x AS other FROM t LEFT JOIN u ON t.k = u.k AND u.x < 10 / t.x");
    after("INSERT INTO t VALUES (1, 0)", "0 NULL");
    after("INSERT INTO u VALUES (2, 1)", "0 NULL");
    twins.commit(List.of("INSERT INTO u VALUES (1, 1)"));
    assertThat(twins.read("v")).singleElement().asString().contains("22012");
    after("UPDATE t SET x = 5", "5 1");
  }

  @Test
  void aBandThatOverflowsFailsOnlyWhileAPairReachesIt() throws SQLException {
    view("SELECT t.x FROM t JOIN u ON t.k = u.k AND t.x BETWEEN u.x - 1 AND u.x + 1");
    after("INSERT INTO u VALUES (1, 2147483647), (2, 5)");
    after("INSERT INTO t VALUES (2, 6)", "6");
    twins.commit(List.of("INSERT INTO t VALUES (1, 2147483647)"));
    assertThat(twins.read("v")).singleElement().asString().contains("22003");
    after("DELETE FROM u WHERE k = 1", "6");
  }

  @Test
  void aSumReturnsToNull() throws SQLException {
    view("SELECT k, sum(x), sum(k) FILTER (WHERE x > 0) AS filtered FROM t GROUP BY k");
    after("INSERT INTO t VALUES (1, 40), (1, NULL)", "1 40 1");
    after("DELETE FROM t WHERE x = 40", "1 NULL NULL");
    after("DELETE FROM t");
  }

  @Test
  void nullIsNoExtreme() throws SQLException {
    view("SELECT min(x), max(x) FROM t");
    after("INSERT INTO t VALUES (1, NULL), (1, 12)", "12 12");
    after("DELETE FROM t WHERE x = 12", "NULL NULL");
  }

  @Test
  void aRowThatIsGoneMatchesNothing() throws SQLException {
    view("SELECT t.x, u.x AS y FROM t JOIN u USING (k)");
    after("INSERT INTO u VALUES (7, 1), (NULL, 1); DELETE FROM u WHERE k = 7");
    after("INSERT INTO t VALUES (7, 2), (7, 2), (NULL, 2)");
    after("INSERT INTO u VALUES (7, 3)", "2 3", "2 3");
  }

  @Test
  void anErrorGoesWithItsRow() throws SQLException {
    view("SELECT k / x FROM t");
    after("INSERT INTO t VALUES (6, 2), (8, 0)", DIVISION_BY_ZERO);
    after("UPDATE t SET x = 4 WHERE x = 0", "2", "3");
  }

  @Test
  void anErrorOfAJoinedRowGoesWithEitherHalf() throws SQLException {
    view("SELECT t.x / u.x FROM t JOIN u USING (k)");
    after("INSERT INTO u VALUES (1, 0)");
    after("INSERT INTO t VALUES (1, 6)", DIVISION_BY_ZERO);
    after("DELETE FROM t");
    after("INSERT INTO t VALUES (1, 6); UPDATE u SET x = 2", "3");
  }

  @Test
  void aRowThatJoinsNothingRaisesNoError() throws SQLException {
    view("SELECT sum(r) FROM (SELECT k, 6 / x AS r FROM t) s JOIN u USING (k)");
    after("INSERT INTO t VALUES (1, 0), (2, 3); INSERT INTO u VALUES (2, 0)", "2");
  }

  @Test
  void aSecondRowFailsASubqueryOnlyWhereItIsUsed() throws SQLException {
    view("SELECT k FROM t WHERE x = (SELECT x FROM u)");
    after("INSERT INTO u VALUES (1, 5), (2, 5)");
    after("INSERT INTO t VALUES (9, 5)", SECOND_ROW);
    after("DELETE FROM u WHERE k = 1", "9");
  }

  @Test
  void aGroupShowsAValueThatOccurs() throws SQLException {
    view("SELECT n, f, span, doc, count(*) FROM spelled GROUP BY n, f, span, doc");
    after("INSERT INTO spelled VALUES (1, 1.50, '-0', '1 mon', '2.0')", "1.50 -0 1 mon 2.0 1");
    twins.commit(List.of("INSERT INTO spelled VALUES (2, 1.5, '0', '30 days', '2')"));
    assertThat(twins.read("v")).singleElement().asString().endsWith(" 2");
    after("DELETE FROM spelled WHERE id = 1", "1.5 0 30 days 2 1");
  }

  @Test
  void aDistinctSumAddsValuesThatOccur() throws SQLException {
    view("SELECT sum(DISTINCT n) AS n, sum(DISTINCT span) AS span, count(*) FROM spelled");
    after(
        "INSERT INTO spelled VALUES (1, 1.50, 0, '1 mon'), (2, 1.50, 0, '1 mon'), (3, 1, 0, '1 day')",
        "2.50 1 mon 1 day 3");
  }

  private void view(String sql) throws SQLException {
    twins.createView("v", sql, Twins.Match.EXACT);
  }

  /** The rows are the view's after the change, in Serai and in PostgreSQL. */
  private void after(String change, String... rows) throws SQLException {
    twins.commit(List.of(change));
    assertThat(twins.read("v")).as(change).containsExactly(rows);
    twins.assertViewsAgree(change);
    twins.assertQueriesAgree(change);
  }
}
