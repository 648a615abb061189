package io.serai.modeling.startable;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which queries read a Startable that they do not name. */
class StarRewriteTest extends StarBench {
  private static final String BY_YEAR =
      "SELECT year, sum(amount) FROM sale JOIN day ON sold = day_key GROUP BY 1";

  @BeforeEach
  void create() {
    run("CREATE STARTABLE wide FROM sale WITH (partition = 'year', buckets = 'amount')");
    assertExact("wide", "sale");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        BY_YEAR,
        "SELECT count(*) FROM day, sale WHERE day_key = sold",
        "SELECT f.id, t.name FROM sale f LEFT JOIN store t ON t.id = f.store_id",
        "SELECT f.id, t.name FROM store t RIGHT JOIN sale f ON t.id = f.store_id",
        "SELECT f.id, coalesce(t.name, '') FROM sale f LEFT JOIN store t ON t.id = store_id AND amount > 9",
        "SELECT r.name, year FROM sale LEFT JOIN store t ON t.id = store_id"
            + " LEFT JOIN region r ON r.id = region_id JOIN day ON sold = day_key",
        "SELECT 100 / (amount + 1) FROM sale, store t, region r"
            + " WHERE t.id = store_id AND r.id = region_id AND r.name < 'region 2'",
        "SELECT one FROM sale LEFT JOIN (SELECT id, 1 AS one FROM store WHERE id > 5) t ON t.id = store_id"
      })
  void takesThePlaceOfAllJoins(String query) {
    assertThat(plan(query)).contains("startable s.wide").doesNotContainIgnoringCase("join");
    assertSameAnswer(query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM sale JOIN day ON amount = day_key",
        "SELECT count(*), count(id) FROM day LEFT JOIN sale ON sold = day_key",
        "SELECT count(*), count(id) FROM day FULL JOIN sale ON sold = day_key",
        "SELECT count(*) FROM sale JOIN region r ON r.id = store_id",
        "SELECT year FROM sale JOIN day ON sold = day_key WHERE id = 7",
        "SELECT sum(amount) FROM sale"
      })
  void isPassedOver(String query) {
    assertThat(plan(query)).doesNotContain("wide");
  }

  @Test
  void leavesOtherJoinsAsTheyAre() {
    String query =
        """
        SELECT d.year, e.year, r.name FROM sale LEFT JOIN region r ON r.id = amount
        JOIN day d ON d.day_key = sold, day e WHERE e.day_key < 2 AND d.year = 2001""";
    assertThat(plan(query)).contains("startable s.wide", "s.region", "s.day");
    assertSameAnswer(query);
  }

  @Test
  void choosesTheLayoutThatSkipsMost() {
    sell(3001, 20_000);
    run("CREATE STARTABLE by_store FROM sale WITH (partition = 'store_name')");
    assertExact("by_store", "sale");
    String star =
        "SELECT sum(amount) FROM sale, day, store t WHERE sold = day_key AND store_id = t.id";
    assertThat(plan(star + " AND year = 2001")).contains("s.wide");
    assertThat(plan(star + " AND name = 'store 1'")).contains("s.by_store");
  }

  @Test
  void readsATransactionsOwnWritesFromTheTables() {
    run("PREPARE q (int) AS " + BY_YEAR + " HAVING year = $1");
    assertThat(rows("EXECUTE q (1990)")).isEmpty();
    run("BEGIN; UPDATE day SET year = 1990");
    assertThat(plan(BY_YEAR)).doesNotContain("wide");
    assertThat(rows("EXECUTE q (1990)")).hasSize(1);
    run("ROLLBACK; DEALLOCATE q");
  }

  @Test
  void isPassedOverWhileADimensionRepeatsAFact() {
    run("ALTER TABLE store DROP CONSTRAINT store_pkey CASCADE");
    assertExact("wide", "sale");
    assertThat(plan(BY_YEAR)).contains("wide");
    run("INSERT INTO store VALUES (1, 'twin', 1)");
    assertThat(rows("VERIFY wide")).isEmpty();
    assertThat(plan(BY_YEAR)).doesNotContain("wide");
  }

  @Test
  void leavesTheStatisticsToTheStar() {
    run("SELECT name FROM sale JOIN store t ON t.id = store_id WHERE name = 'store 1'; SYNC");
    assertThat(rows("ADVISE STARTABLE FROM sale")).anyMatch(it -> it.contains("store_name"));
  }

  private static String plan(String query) {
    return String.join("\n", rows("EXPLAIN " + query));
  }

  private static void assertSameAnswer(String query) {
    List<String> answer = rows(query).stream().sorted().toList();
    run("SET answer_from_views = off");
    try {
      assertThat(answer).isNotEmpty().isEqualTo(rows(query).stream().sorted().toList());
    } finally {
      run("RESET answer_from_views");
    }
  }
}
