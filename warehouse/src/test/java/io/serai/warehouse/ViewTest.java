package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.View;
import io.serai.core.error.Problem;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewTest extends WarehouseFixture {
  @BeforeEach
  void createSales() {
    run(
        "CREATE TABLE sale (id int PRIMARY KEY, region text, cost int, qty int)",
        "INSERT INTO sale VALUES (1, 'north', 10, 2), (2, 'north', 30, 3), (3, 'south', 8, 4)",
        "CREATE MATERIALIZED VIEW revenue (region, total) AS SELECT region, sum(cost) FROM sale GROUP BY 1");
  }

  @Test
  void followsItsTableThroughOtherViewsAndARestart() {
    run(
        "CREATE VIEW big AS SELECT * FROM revenue WHERE total > 9",
        "CREATE MATERIALIZED VIEW summary AS SELECT count(*), max(total) FROM big");
    assertThat(rows("SELECT * FROM summary")).containsExactly("1|40");
    run("UPDATE sale SET region = 'south' WHERE id = 1");
    assertThat(rows("SELECT * FROM summary")).containsExactly("2|30");
    run("BEGIN", "DELETE FROM sale");
    restart();
    assertThat(rows("SELECT * FROM summary")).containsExactly("2|30");
    run("DELETE FROM sale WHERE id = 2");
    assertThat(rows("SELECT * FROM summary")).containsExactly("1|18");
    assertThat(run("VERIFY summary").tag()).hasToString("VERIFY 0");
  }

  @Test
  void aRowErrorFailsOnlyItsViewsUntilTheRowIsCorrected() {
    run(
        "CREATE MATERIALIZED VIEW unit AS SELECT cost / qty AS price FROM sale",
        "CREATE MATERIALIZED VIEW dearest AS SELECT max(price) FROM unit",
        "INSERT INTO sale VALUES (4, 'south', 50, 0)");
    Problem error = fails("22012", "SELECT * FROM dearest");
    assertThat(error.message()).isEqualTo("division by zero");
    assertThat(error.detail()).contains("public.unit");
    assertThat(rows("SHOW VIEWS")).contains("public|unit|true|error|null|division by zero|0|0|0|0");
    assertThat(rows("SELECT total FROM revenue WHERE region = 'south'")).containsExactly("58");
    run("UPDATE sale SET qty = 1 WHERE id = 4");
    assertThat(rows("SELECT * FROM dearest")).containsExactly("50");
  }

  @Test
  void aPausedViewIsNeverReadStale() {
    run("SELECT * FROM revenue");
    engine().maintainer().pauseView(idOf("revenue"));
    run("DELETE FROM sale WHERE id < 3");
    assertThat(fails("55000", "SELECT * FROM revenue").message()).endsWith("is paused");
    engine().maintainer().resumeView(idOf("revenue"));
    run("DELETE FROM sale WHERE id < 3", "INSERT INTO sale VALUES (9, 'south', 1, 1)");
    assertThat(rows("SELECT * FROM revenue")).containsExactly("south|9");
  }

  @Test
  void aViewKeepsTheZoneAndTheSearchPathThatItWasMadeIn() {
    run(
        "CREATE SCHEMA ops",
        "SET search_path = ops",
        "CREATE TABLE shift (at timestamptz)",
        "INSERT INTO shift VALUES ('2024-03-01 23:30+00')",
        "SET TIME ZONE 'Asia/Tokyo'",
        "CREATE MATERIALIZED VIEW public.days AS SELECT at::date FROM shift");
    restart();
    assertThat(rows("SELECT * FROM days")).containsExactly("2024-03-02");
  }

  @Test
  void aViewWhoseTextNoLongerBindsKeepsOnlyItsOwnReadersOut() {
    run("CREATE MATERIALIZED VIEW above AS SELECT total FROM revenue");
    View revenue = (View) engine().catalog().relation(idOf("revenue"));
    engine().changeCatalog(catalog -> catalog.withRelation(revenue.withSql("SELECT gone(), 1")));
    restart();
    assertThat(fails("55000", "SELECT * FROM above").detail()).contains("gone");
    fails("55000", "CREATE MATERIALIZED VIEW more AS SELECT total FROM above");
    run("DELETE FROM sale WHERE id = 1", "DROP MATERIALIZED VIEW revenue CASCADE");
    assertThat(rows("SELECT count(*) FROM sale")).containsExactly("2");
  }

  @Test
  void aSubscriberGetsTheRowsThenEachChangeThenTheEnd() {
    List<String> seen = new CopyOnWriteArrayList<>();
    ViewSubscriber subscriber = new Recorder(seen);
    fails("42809", () -> warehouse.subscribe("sale", true, subscriber));
    ViewSubscription subscription = warehouse.subscribe("revenue", true, subscriber);
    Awaitility.await().until(() -> seen.size() == 2);
    run("UPDATE sale SET cost = 9 WHERE id = 3");
    Awaitility.await().until(() -> seen.size() == 4);
    run("DROP MATERIALIZED VIEW revenue");
    Awaitility.await().until(() -> seen.contains("ended"));
    subscription.close();
    assertThat(seen)
        .containsExactlyInAnyOrder(
            "1 {region=north, total=40}",
            "1 {region=south, total=8}",
            "-1 {region=south, total=8}",
            "1 {region=south, total=9}",
            "ended");
  }

  @Test
  void verifyListsWhatDiffersFromTheQuery() {
    run("SELECT * FROM revenue");
    View revenue = (View) engine().catalog().relation(idOf("revenue"));
    String other = "SELECT region, sum(cost) FROM public.sale WHERE id > 1 GROUP BY 1";
    engine().changeCatalog(catalog -> catalog.withRelation(revenue.withSql(other)));
    assertThat(rows("VERIFY revenue")).containsExactlyInAnyOrder("1|north|30", "-1|north|40");
  }

  @Test
  void explainsPlans() {
    assertThat(String.join("\n", rows("EXPLAIN MAINTENANCE revenue"))).contains("sale");
    assertThat(String.join("\n", rows("EXPLAIN DELETE FROM sale WHERE qty = 2"))).contains("sale");
    assertThat(rows("SELECT count(*) FROM sale")).containsExactly("3");
    run("BEGIN", "ALTER TABLE sale RENAME TO deal");
    assertThat(notices("EXPLAIN MAINTENANCE revenue"))
        .containsExactly("the plan calls public.deal by its earlier name, public.sale");
    run("ROLLBACK");
    fails("42809", "EXPLAIN MAINTENANCE sale");
    fails("42809", "VERIFY sale");
  }

  @Test
  void checksItsOptions() {
    fails("22023", "CREATE MATERIALIZED VIEW v WITH (fillfactor = 70) AS SELECT 1");
    fails("22023", "CREATE MATERIALIZED VIEW v WITH (max_staleness = '-1 s') AS SELECT 1");
    fails("22007", "CREATE MATERIALIZED VIEW v WITH (max_staleness = 'soon') AS SELECT 1");
    run("CREATE MATERIALIZED VIEW v WITH (max_staleness = '1 min') AS SELECT count(*) FROM sale");
    assertThat(rows("SELECT * FROM v")).containsExactly("3");
  }

  @Test
  void aSubscriberWaitsOutARowErrorAndGetsTheLastCommit() {
    run("CREATE MATERIALIZED VIEW price AS SELECT id, cost / qty AS each FROM sale");
    List<String> seen = new CopyOnWriteArrayList<>();
    warehouse.subscribe("price", false, new Recorder(seen));
    run("UPDATE sale SET qty = 0 WHERE id = 1");
    Awaitility.await().until(() -> seen.contains("stalled by 22012"));
    run("DELETE FROM sale WHERE id = 2", "UPDATE sale SET qty = 2 WHERE id = 1");
    warehouse.close();
    assertThat(seen).containsExactly("stalled by 22012", "-1 {id=2, each=10}", "ended");
  }

  @Test
  void aSubscriberGetsTheNullsOfALostColumnOnlyOnceTheyAreAccepted() {
    run("CREATE TABLE t (id int, note text)", "INSERT INTO t VALUES (1, 'a')");
    run("CREATE MATERIALIZED VIEW notes AS SELECT id, note FROM t", "ALTER TABLE t DROP note");
    List<String> seen = new CopyOnWriteArrayList<>();
    warehouse.subscribe("notes", true, new Recorder(seen));
    Awaitility.await().until(() -> !seen.isEmpty());
    run("RESOLVE CHANGE " + run("SHOW CHANGES").rows().get(0).get("id") + " AS VOID");
    Awaitility.await().until(() -> seen.size() == 2);
    assertThat(seen).containsExactly("stalled by 55000", "1 {id=1, note=null}");
  }

  private record Recorder(List<String> seen) implements ViewSubscriber {
    @Override
    public void changed(ViewChange change) {
      change.forEach((row, weight) -> seen.add(weight + " " + row.toMap()));
    }

    @Override
    public void stalled(Problem problem) {
      seen.add("stalled by " + problem.state().code());
    }

    @Override
    public void failed(Problem problem) {
      seen.add("ended");
    }
  }
}
