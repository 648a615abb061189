package io.serai.cluster.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.serai.sql.plan.PlanNode;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where plans are cut. A channel is written as its stage, its route, and a plus if it combines. */
class ChannelsTest {
  private static EmbeddedWarehouse warehouse;

  private final Channels channels = new Channels();

  @BeforeAll
  static void open(@TempDir Path folder) {
    warehouse = EmbeddedWarehouse.open(folder);
    warehouse.execute("CREATE TABLE a (k int, x int, n numeric); CREATE TABLE b (k int, y int)");
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT k FROM a WHERE x > 1 UNION ALL SELECT y FROM b      | 0 ONE
          SELECT k, sum(x) FROM a GROUP BY k                         | 0 BY_KEY+, 1 ONE
          SELECT sum(x) FROM a                                       | 0 ONE+, 1 ONE
          SELECT max(x) FROM a                                       | 0 BY_KEY, 1 ONE, 2 ONE
          SELECT x FROM a ORDER BY x LIMIT 3                         | 0 BY_KEY, 1 ONE, 2 ONE
          SELECT k, max(x + y) FROM a JOIN b USING (k) GROUP BY k    | 0 BY_KEY, 0 BY_KEY, 1 ONE
          SELECT x, max(x + y) FROM a JOIN b USING (k) GROUP BY x    | 0 BY_KEY, 0 BY_KEY, 1 BY_KEY+, 2 ONE
          SELECT a.k, max(y) FROM a LEFT JOIN b USING (k) GROUP BY 1 | 0 BY_KEY+, 0 BY_KEY, 1 ONE
          SELECT b.k, max(x + y) FROM a LEFT JOIN b USING (k) GROUP BY 1 | 0 BY_KEY, 0 BY_KEY, 1 BY_KEY+, 2 ONE
          SELECT x, y FROM a JOIN b ON x < y                         | 0 EVERY, 0 BY_KEY, 1 ONE
          SELECT rank() OVER (PARTITION BY k ORDER BY x) r, rank() OVER (PARTITION BY k, x ORDER BY n) FROM a | 0 BY_KEY, 1 ONE
          WITH RECURSIVE r AS (SELECT k FROM b UNION SELECT x FROM a JOIN r USING (k)) TABLE r | 0 ONE, 0 ONE, 1 ONE
          """)
  void rowsMoveOnlyWhereTheyMustMeet(String query, String expected) {
    assertThat(cut(query).stream().map(ChannelsTest::describe).collect(joining(", ")))
        .isEqualTo(expected);
  }

  @Test
  void numbersThatSqlCallsEqualShareAPartition() {
    Route route =
        cut("SELECT rank() OVER (PARTITION BY n ORDER BY x) FROM a").get(0).header().route();
    assertThat(route.isCanonical()).isTrue();
  }

  @Test
  void viewsShareAllButTheirResults() {
    List<Channel> first = cut("SELECT x + y FROM a JOIN b USING (k)");
    List<Channel> second = cut("SELECT x - y FROM a JOIN b USING (k)");
    assertThat(second.subList(0, 2)).containsExactlyElementsOf(first.subList(0, 2));
    assertThat(second.get(2).id()).isNotEqualTo(first.get(2).id());
  }

  private List<Channel> cut(String query) {
    warehouse.execute("CREATE MATERIALIZED VIEW v AS " + query);
    Engine engine = warehouse.engine();
    PlanNode root =
        engine.viewPlans().of(Iterables.getOnlyElement(engine.catalog().views())).plan().root();
    warehouse.execute("DROP MATERIALIZED VIEW v");
    return channels.cut(root, 3);
  }

  private static String describe(Channel channel) {
    Route route = channel.header().route();
    return channel.header().stage() + " " + route.kind() + (route.combines() ? "+" : "");
  }
}
