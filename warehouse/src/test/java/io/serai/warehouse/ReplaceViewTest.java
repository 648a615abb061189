package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.catalog.View;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNodes;
import io.serai.warehouse.engine.NextPlan;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.engine.ViewPlans;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplaceViewTest extends WarehouseFixture {
  private static final String REPLACE = "CREATE OR REPLACE MATERIALIZED VIEW v AS ";

  @BeforeEach
  void createView() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, n int)",
        "INSERT INTO t VALUES (1, 10), (2, 20), (3, 30)",
        REPLACE + "SELECT id, n FROM t WHERE id < 3",
        "TABLE v");
  }

  @Test
  void viewsThatReadItFollowAndSurviveARestart() {
    run("CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM v", "TABLE total");
    run("CREATE MATERIALIZED VIEW later AS SELECT id, n FROM t WHERE id > 1", "TABLE later");
    run(REPLACE + "TABLE later");
    assertThat(rows("TABLE total")).containsExactly("50");
    run("INSERT INTO t VALUES (4, 40)");
    assertThat(rows("TABLE total")).containsExactly("90");
    restart();
    assertThat(rows("TABLE total")).containsExactly("90");
  }

  @Test
  void columnsChangeFreelyUntilAnotherViewUsesThem() {
    run("CREATE INDEX by_n ON v (n)", "CREATE INDEX by_id ON v (id)");
    run(REPLACE + "SELECT n, n::text AS label, 1 AS one FROM t");
    assertThat(rows("SELECT label FROM v WHERE n = 30")).containsExactly("30");
    assertThat(rows("SHOW INDEXES")).hasSize(2).contains("public|by_n|v|n|false");

    run("CREATE MATERIALIZED VIEW big AS SELECT * FROM v WHERE n > 20");
    assertThat(fails("42P16", REPLACE + "SELECT n FROM t").hint()).contains("public.big");
    run(REPLACE + "SELECT n + 5 AS n, n::text AS label, 1 AS one, id FROM t");
    run("INSERT INTO t VALUES (4, 40)");
    assertThat(rows("TABLE big")).containsExactlyInAnyOrder("25|20|1", "35|30|1", "45|40|1");
  }

  @Test
  void aViewThatReadsItSaysThatItShowsTheReplacementOnlyFromTheCommit() {
    run("CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM v", "TABLE total");
    run("BEGIN", REPLACE + "TABLE t");
    assertThat(notices("TABLE total")).singleElement().asString().contains("once they commit");
    assertThat(rows("SELECT sum(n) FROM v")).containsExactly("60");
  }

  @Test
  void aNewPlanDoesNotResumeAViewThatWasPausedWhileItWasBuilt() {
    long id = idOf("v");
    ViewPlans plans = engine().viewPlans();
    ViewPlan running = plans.of((View) engine().catalog().relation(id));
    engine().maintainer().pauseView(id);
    engine().maintainer().submit(plans.swap(id, running, new NextPlan(running, null))).join();
    assertThat(fails("55000", "TABLE v").message()).contains("is paused");
  }

  @Test
  void aPlainViewTakesItsMaterializedReadersWithIt() {
    run(
        "CREATE VIEW plain AS SELECT n FROM t",
        "CREATE VIEW above AS SELECT * FROM plain",
        "CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM above",
        "CREATE OR REPLACE VIEW plain AS SELECT -n AS n, id FROM t",
        "DELETE FROM t WHERE id = 1");
    assertThat(rows("TABLE total")).containsExactly("-50");
  }

  @Test
  void aRefusalOrARollbackLeavesTheOldViewAndFreesTheNew() {
    run("CREATE MATERIALIZED VIEW above AS TABLE v", "TABLE above");
    fails("42P17", REPLACE + "TABLE above");
    fails("42809", "CREATE OR REPLACE MATERIALIZED VIEW t AS SELECT 1");
    long bytes = StateStore.shared().bytes();
    run("BEGIN", REPLACE + "SELECT id % 7 AS id, max(n) AS n FROM t GROUP BY 1");
    assertThat(rows("TABLE v")).hasSize(3);
    assertThat(warehouse.execute("TABLE v").rows()).hasSize(2);
    run("ROLLBACK");
    assertThat(rows("TABLE v")).hasSize(2);
    assertThat(StateStore.shared().bytes()).isEqualTo(bytes);
  }

  @Test
  void readersSeeOnlyTheOldRowsAndThenOnlyTheNew() {
    // Enough rows that the difference is written over several commits.
    load("t", 4, 120_000);
    run(REPLACE + "SELECT id, n FROM t");
    AtomicBoolean isDone = new AtomicBoolean();
    CompletableFuture<List<String>> seen =
        CompletableFuture.supplyAsync(
            () -> {
              List<String> signs = new ArrayList<>();
              for (int n = 1; !isDone.get(); n++) {
                warehouse.execute("UPDATE t SET n = $1 WHERE id = 1", n);
                signs.addAll(rows(warehouse.execute("SELECT n > 0, count(*) FROM v GROUP BY 1")));
              }
              return signs;
            });
    run(REPLACE + "SELECT id, -n AS n FROM t");
    assertThat(rows("VERIFY v")).isEmpty();
    isDone.set(true);
    assertThat(String.join("", seen.join())).matches("(true\\|120000)*+(false\\|120000)*+");
    assertThat(rows("VERIFY v")).isEmpty();
  }

  @Test
  void aViewMadeOnEmptyTablesIsPlannedAgainOnceTheyAreLoaded() {
    run(
        "CREATE TABLE a (id int, n int)",
        "CREATE TABLE b (id int, n int)",
        "CREATE TABLE c (id int, n int)",
        "CREATE MATERIALIZED VIEW j AS SELECT count(*), min(a.n + b.n + c.n)"
            + " FROM a, b, c WHERE a.id = b.id AND b.n = c.id",
        "TABLE j");
    List<?> first = planOf("j");
    load("a", 1, 20_000);
    load("b", 1, 2_000);
    load("c", 1, 3);
    await().atMost(Duration.ofMinutes(1)).until(() -> !planOf("j").equals(first));
    assertThat(rows("EXPLAIN MAINTENANCE j")).anyMatch(line -> line.contains("rows=20000"));
    run("DELETE FROM c WHERE id = 1");
    assertThat(rows("TABLE j")).containsExactly("2|6");
  }

  private List<?> planOf(String name) {
    View view = (View) engine().catalog().relation(idOf(name));
    return PlanNodes.outline(engine().viewPlans().of(view).plan().root());
  }

  private void load(String table, int from, int to) {
    run("INSERT INTO %s SELECT i, i FROM generate_series(%d, %d) i".formatted(table, from, to));
  }
}
