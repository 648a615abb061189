package io.serai.warehouse.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.WarehouseFixture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AdviceTest extends WarehouseFixture {
  private static final String DORMANT =
      "SELECT kind, table_name, column_name FROM repository.dormant ORDER BY 2, 3";
  private static final String INDEXES =
      "SELECT table_name, columns, hits FROM repository.index_candidate ORDER BY 1, 2";
  private static final String VIEWS =
      "SELECT statement FROM repository.aggregate_candidate ORDER BY rank";

  @BeforeEach
  void fill() {
    run(
        """
        CREATE TABLE sales (id int PRIMARY KEY, shop int, region varchar(9), "Day" date,
                            total numeric(9,2), weight float8, customer int);
        CREATE TABLE shops (id int PRIMARY KEY, city text, size int);
        INSERT INTO sales SELECT i, i % 10, 'r' || i % 3, date '2020-01-01' + i % 7 * 9, i % 97, i,
                                 i % 1000 FROM generate_series(1, 5000) i;
        INSERT INTO shops SELECT i, 'c' || i % 4, i % 2 FROM generate_series(0, 8) i""");
  }

  @Test
  void whatAViewInUseNeedsIsNotDormant() {
    run(
        "CREATE MATERIALIZED VIEW cities AS SELECT city, count(*) n FROM shops GROUP BY city",
        "CREATE VIEW names AS SELECT city FROM cities",
        "CREATE VIEW idle AS SELECT * FROM sales",
        "SELECT * FROM names",
        "SYNC");

    assertThat(rows(DORMANT))
        .containsExactly(
            "column|public.cities|n",
            "view|public.idle|null",
            "table|public.sales|null",
            "column|public.shops|id",
            "column|public.shops|size");
  }

  @Test
  void aViewThatAnswersOrIsFollowedIsInUse() {
    run(
        "CREATE MATERIALIZED VIEW totals AS SELECT shop, sum(total) FROM sales GROUP BY shop",
        "CREATE MATERIALIZED VIEW followed AS SELECT * FROM shops",
        "SELECT sum(total) FROM sales");
    run("BEGIN", "DECLARE c CURSOR FOR SUBSCRIBE followed", "COMMIT", "SYNC");

    assertThat(rows(DORMANT)).allMatch(it -> it.startsWith("column|public.sales|")).hasSize(5);
  }

  @Test
  void theLastUseOutlivesRetentionAndRestarts() {
    run("SELECT * FROM shops", "ALTER SYSTEM SET statistics_max_rows = 0", "SYNC");
    restart();
    assertThat(rows(DORMANT)).containsExactly("table|public.sales|null");

    run("ALTER SYSTEM SET dormant_after = '0'");

    assertThat(rows("SELECT table_name, last_used < now() FROM repository.dormant ORDER BY 1"))
        .containsExactly("public.sales|null", "public.shops|true");
  }

  @Test
  void aPausedTimelineLeavesTheLastAdviceReadable() {
    List<String> last = rows(DORMANT);
    run("DROP TABLE shops");
    engine().maintainer().pause();
    try {
      run("SET statement_timeout = '10s'");
      assertThat(rows(DORMANT)).isEqualTo(last);
    } finally {
      engine().maintainer().resume();
    }

    assertThat(rows(DORMANT)).containsExactly("table|public.sales|null");
  }

  @Test
  void anIndexIsProposedUntilItExists() {
    warehouse.execute("SELECT * FROM sales WHERE customer = $1", 7);
    run(
        "SELECT total FROM sales WHERE customer = 8",
        "SELECT * FROM sales WHERE customer = 9 ORDER BY \"Day\" DESC LIMIT 2",
        "DELETE FROM sales WHERE weight = -1",
        "SYNC");
    assertThat(rows(INDEXES))
        .containsExactly("public.sales|customer, \"Day\"|3", "public.sales|weight|1");

    rows("SELECT statement FROM repository.index_candidate").forEach(this::run);

    assertThat(rows(INDEXES)).isEmpty();
    assertThat(rows("EXPLAIN SELECT * FROM sales WHERE customer = 8").toString())
        .contains("Index scan");
  }

  @Test
  void noIndexIsProposedThatWouldNotHelp() {
    run(
        "SELECT * FROM sales WHERE id = 1 AND customer = 1",
        "SELECT * FROM sales WHERE region = 'r1'",
        "SELECT * FROM sales WHERE abs(customer) = 1",
        "SYNC");

    assertThat(rows(INDEXES)).isEmpty();
  }

  @Test
  void likeQueriesShareOneViewThatSuitsOtherConstants() {
    run(
        "SELECT region, avg(total) FROM sales WHERE shop = 1 GROUP BY 1",
        "SELECT region, avg(total) FROM sales WHERE shop = 2 GROUP BY 1",
        "SELECT s.shop, max(s.weight) FROM sales s GROUP BY s.shop HAVING count(*) > 1",
        "SYNC");

    assertThat(rows("SELECT patterns, hits, estimated_rows FROM repository.aggregate_candidate"))
        .containsExactly("2|3|30");
    assertThat(rows(VIEWS).get(0)).contains("sum(total)", "count(total)").doesNotContain("WHERE");
    assertAnswered("SELECT region, avg(total) FROM sales WHERE shop IN (5, 6) GROUP BY region");
  }

  @Test
  void everyKindOfAggregateIsAnsweredByItsCandidate() {
    List<String> queries =
        List.of(
            "SELECT count(*) FROM sales",
            "SELECT city, sum(total * 2) FROM sales s JOIN shops p ON p.id = s.shop"
                + " WHERE region LIKE 'r%' GROUP BY city",
            "SELECT count(DISTINCT size) FROM shops, sales WHERE shop = shops.id AND city <> 'c1'",
            "SELECT city, count(*) FROM sales LEFT JOIN shops ON shops.id = shop GROUP BY city",
            "SELECT date_trunc('month', \"Day\"::timestamp), min(total) FROM sales GROUP BY 1",
            "SELECT extract(year FROM \"Day\"), sum(total) FROM sales"
                + " WHERE \"Day\" BETWEEN '2020-01-05' AND '2020-02-05' GROUP BY 1",
            "SELECT region, sum(weight) FROM sales GROUP BY region",
            "SELECT shop, sum(CASE WHEN total > 5 THEN 1 ELSE 0 END) FROM sales GROUP BY shop",
            "SELECT DISTINCT region FROM sales");
    List<List<String>> before = new ArrayList<>();
    queries.forEach(query -> before.add(rows(query)));
    run("SYNC");

    assertAnswered(queries.toArray(String[]::new));

    for (int i = 0; i < queries.size(); i++) {
      assertThat(rows(queries.get(i))).containsExactlyInAnyOrderElementsOf(before.get(i));
    }
  }

  @Test
  void aQueryWithParametersGivesACandidateAndOneWithAGroupForEachRowNone() {
    warehouse.execute("SELECT sum(total) FROM sales WHERE region = $1", "r1");
    run("SELECT id, sum(total) FROM sales GROUP BY id", "SYNC");

    assertThat(rows(VIEWS))
        .containsExactly(
            """
            CREATE MATERIALIZED VIEW public.sales_by_region AS
            SELECT region, count(*) AS row_count, sum(total) AS sum_total
            FROM public.sales
            GROUP BY region""");
  }

  /** Runs the candidates, after which none is left and the queries read a view. */
  private void assertAnswered(String... queries) {
    List<String> statements = rows(VIEWS);
    statements.forEach(this::run);
    statements.forEach(it -> run("TABLE " + it.split(" ", -1)[3]));
    for (String query : queries) {
      assertThat(rows("EXPLAIN " + query).toString())
          .as("%s with %s", query, statements)
          .contains("Scan materialized view");
    }
    assertThat(rows(VIEWS)).isEmpty();
  }
}
