package io.serai.cluster.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.Reading;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.warehouse.engine.Engine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Views that run on three members, beside {@code VERIFY}, which computes them on one. */
class JetSpreadTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int SALES = 60_000;

  /** One for each way to place an operator. Each may read those before it. */
  private static final List<String> VIEWS =
      List.of(
          "SELECT id, amount FROM sale WHERE id % 100 = 0",
          "SELECT customer, count(*) n, sum(amount) total FROM sale GROUP BY 1",
          "SELECT id % 3, count(amount), sum(amount), avg(customer) FROM sale GROUP BY 1",
          "SELECT min(amount), max(id), count(*) FROM sale",
          "SELECT count(DISTINCT customer), percentile_disc(0.5) WITHIN GROUP (ORDER BY id) FROM sale",
          "SELECT r.name, sum(s.amount) FROM sale s JOIN customer c ON c.id = s.customer"
              + " JOIN region r ON r.id = c.region GROUP BY 1",
          "SELECT c.id, count(s.id) FROM customer c LEFT JOIN sale s ON s.customer = c.id"
              + " AND s.amount > 9 GROUP BY 1",
          "SELECT count(*) FROM region a FULL JOIN region b ON false",
          "SELECT id FROM customer WHERE id NOT IN (SELECT customer FROM sale WHERE amount > 5)",
          "SELECT id, amount FROM sale ORDER BY amount DESC, id OFFSET 3 LIMIT 10",
          "SELECT id, rank() OVER (PARTITION BY amount ORDER BY id) FROM sale WHERE id < 3000",
          "SELECT count(*) FROM sale WHERE amount > (SELECT avg(amount) FROM sale)",
          "SELECT customer FROM v1 WHERE n > 14 UNION SELECT count(*) FROM sale UNION SELECT 1",
          "SELECT c.region, max(v1.total), count(v12.customer) FROM v1 JOIN customer c"
              + " ON c.id = v1.customer LEFT JOIN v12 ON v12.customer = c.id GROUP BY 1",
          "WITH RECURSIVE up AS (SELECT id, region FROM customer WHERE id < 3"
              + " UNION SELECT c.id, c.region FROM customer c JOIN up ON c.id / 7 = up.id)"
              + " SELECT region, count(*) FROM up GROUP BY 1",
          "WITH RECURSIVE r(n) AS (SELECT 1 WHERE false UNION SELECT n + 1 FROM r) TABLE r",
          "SELECT amount, customer % 2, count(*) FROM sale GROUP BY CUBE (1, 2)",
          "SELECT count(*) FROM (SELECT DISTINCT amount FROM sale) a FULL JOIN region r"
              + " ON a.amount = r.id",
          "SELECT customer FROM sale EXCEPT ALL SELECT id FROM customer");

  private static SmallCluster cluster;

  private final Random random = new Random(7);

  @BeforeAll
  static void start(@TempDir Path folder) {
    cluster = new SmallCluster(folder, 3);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @BeforeEach
  void createTables() {
    execute(
        """
        CREATE TABLE region (id int PRIMARY KEY, name text);
        CREATE TABLE customer (id int PRIMARY KEY, region int);
        CREATE TABLE sale (id int PRIMARY KEY, customer int, amount numeric);
        INSERT INTO region SELECT n, 'the region of number ' || n FROM generate_series(0, 9) n;
        INSERT INTO customer SELECT n, n %% 10 FROM generate_series(0, 3999) n;
        INSERT INTO sale SELECT n, n * 31 %% 4001, round(n %% 97 / 10.0, 1 + n %% 2)
          FROM generate_series(1, %d) n"""
            .formatted(SALES));
  }

  @AfterEach
  void droppedViewsLeaveNoJobAndNoState() {
    execute("DROP TABLE region, customer, sale CASCADE");
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              assertThat(cluster.runningJobs()).isZero();
              assertThat(cluster.stateBytes()).containsOnly(0L);
            });
  }

  @Test
  void viewsStayRightAsMembersComeAndGo() {
    for (int i = 0; i < VIEWS.size(); i++) {
      execute("CREATE MATERIALIZED VIEW v" + i + " AS " + VIEWS.get(i));
    }
    changeAndVerify();
    assertThat(cluster.runningJobs()).as("the commit group's").isEqualTo(1);

    cluster.killLastMember();
    changeAndVerify();

    cluster.addMember();
    await()
        .atMost(PATIENCE)
        .until(
            () -> {
              change();
              return cluster.runningJobs() == 1 && cluster.stateBytes().get(2) > 0;
            });
    changeAndVerify();
  }

  @Test
  void eachMemberHoldsItsShareAndEqualViewsAddNothing() {
    String query = "SELECT id, sum(amount) OVER (PARTITION BY customer ORDER BY id) FROM sale";
    execute("CREATE MATERIALIZED VIEW first AS " + query);
    execute("TABLE first");
    long all = allState();
    assertThat(cluster.stateBytes()).allMatch(bytes -> bytes > 0.25 * all && bytes < 0.4 * all);

    execute("CREATE MATERIALIZED VIEW second AS " + query);
    execute("TABLE second");
    assertThat(allState()).isLessThan(all + all / 10);

    execute("DROP MATERIALIZED VIEW first");
    change();
    assertThat(cluster.rows("VERIFY second")).isEmpty();
  }

  @Test
  void aRowsErrorOnAnyMemberLastsUntilTheRowIsCorrected() {
    execute(
        "CREATE MATERIALIZED VIEW mean AS"
            + " SELECT customer, 1 / (count(*) - 1) FROM sale GROUP BY 1");
    for (int customer = 5000; customer < 5006; customer++) {
      execute("INSERT INTO sale VALUES (-%1$d, %1$d, 1)".formatted(customer));
      assertThatThrownBy(() -> execute("TABLE mean"))
          .isInstanceOf(SeraiException.class)
          .hasMessageContaining("division by zero");
      execute("DELETE FROM sale WHERE id < 0");
      assertThat(cluster.rows("VERIFY mean")).isEmpty();
    }
  }

  @Test
  void aViewThatIsStillFillingHoldsUpNoOther() {
    execute("CREATE MATERIALIZED VIEW total AS SELECT count(*) FROM sale");
    execute("TABLE total");
    CompletableFuture<Void> endless =
        CompletableFuture.runAsync(
            () ->
                execute(
                    "CREATE MATERIALIZED VIEW endless AS SELECT count(*) FROM sale a, sale b, sale c"
                        + " WHERE (a.id + b.id + c.id) % 1000 = a.customer"));
    await().atMost(PATIENCE).until(() -> cluster.runningJobs() == 2);
    execute("DELETE FROM sale WHERE id <= 10");
    assertThat(cluster.rows("TABLE total")).singleElement().asString().contains("" + (SALES - 10));
    assertThat(cluster.rows("SHOW VIEWS")).anyMatch(it -> it.matches("(?i).*endless.*filling.*"));
    execute("DROP MATERIALIZED VIEW endless");
    endless.exceptionally(dropped -> null).join();
  }

  @Test
  void aPlanWithEndlessRowsStopsOnceThereIsNoRoomForThem() {
    execute("CREATE TABLE many (n bigint)");
    List<PlanNode> plans =
        List.of(
            planOf("SELECT a.n a, b.n b, c.n c FROM many a, many b, many c"),
            planOf("SELECT generate_series(n, 1000000000000) FROM many"));
    execute("INSERT INTO many SELECT generate_series(1, 10000)");
    for (PlanNode plan : plans) {
      try (StateStore small = StateStore.onHeap(1 << 20);
          Flow flow = cluster.spread.newFlow(small);
          Reading reading = cluster.warehouse.engine().maintainer().read()) {
        RunningPlan running = flow.add(Long.MAX_VALUE, plan, rows -> {});
        flow.step(Feed.allRows(reading.snapshot()), Limit.NONE);
        assertThatThrownBy(running::throwIfFailed)
            .isInstanceOfSatisfying(
                SeraiException.class, it -> assertThat(it.state().isLackOfRoom()).isTrue());
      }
    }
    execute("DROP TABLE many");
  }

  private static PlanNode planOf(String query) {
    execute("CREATE MATERIALIZED VIEW planned AS " + query);
    Engine engine = cluster.warehouse.engine();
    PlanNode root =
        engine.viewPlans().of(Iterables.getOnlyElement(engine.catalog().views())).plan().root();
    execute("DROP MATERIALIZED VIEW planned");
    return root;
  }

  private void changeAndVerify() {
    for (int commit = 0; commit < 5; commit++) {
      change();
    }
    for (int i = 0; i < VIEWS.size(); i++) {
      assertThat(cluster.rows("VERIFY v" + i)).as(VIEWS.get(i)).isEmpty();
    }
  }

  private void change() {
    execute(
        """
        UPDATE sale SET amount = nullif(amount * 2, 4), customer = customer / 2 WHERE id %% 211 = %d;
        DELETE FROM sale WHERE id %% 997 = %d OR id = (SELECT max(id) FROM sale);
        UPDATE customer SET region = %d WHERE id %% 53 = %d"""
            .formatted(
                random.nextInt(211), random.nextInt(997), random.nextInt(12), random.nextInt(53)));
  }

  private static long allState() {
    return cluster.stateBytes().stream().mapToLong(Long::longValue).sum();
  }

  private static void execute(String sql) {
    cluster.warehouse.execute(sql);
  }
}
