package io.serai.warehouse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.maintenance.Reading;
import io.serai.storage.TableVersion;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubscribeTest extends WarehouseFixture {
  @BeforeEach
  void createView() {
    run(
        "CREATE TABLE t (id integer PRIMARY KEY, n integer)",
        "INSERT INTO t VALUES (1, 10)",
        "CREATE MATERIALIZED VIEW v AS SELECT id, 100 / n AS share FROM t");
  }

  @Test
  void givesASnapshotAndThenEachCommitUnderItsOwnTimestamp() {
    run("BEGIN", "DECLARE c CURSOR FOR SUBSCRIBE v");
    warehouse.execute("UPDATE t SET n = 20");
    warehouse.execute("INSERT INTO t VALUES (2, 50)");
    warehouse.execute("DELETE FROM t WHERE id = 2");

    List<Row> rows = fetch(5);

    assertThat(changes(rows)).containsExactly("1|1|10", "-1|1|10", "1|1|5", "1|2|2", "-1|2|2");
    assertThat(rows.stream().map(SubscribeTest::timestamp).distinct().toList())
        .hasSize(4)
        .isSorted();
  }

  @Test
  void aRunningSubscriptionKeepsNoOldRows() {
    WeakReference<TableVersion> first;
    try (Reading reading = engine().maintainer().read()) {
      first = new WeakReference<>(reading.snapshot().table(idOf("t")));
    }
    CompletableFuture<?> subscription = CompletableFuture.runAsync(() -> run("SUBSCRIBE v"));
    await().until(() -> !engine().maintainer().subscribers().followed().isEmpty());
    warehouse.execute("UPDATE t SET n = 20");

    await()
        .until(
            () -> {
              System.gc();
              return first.get() == null;
            });
    assertThat(subscription).isNotDone();
    warehouse.execute("DROP MATERIALIZED VIEW v");
    await().until(subscription::isCompletedExceptionally);
  }

  @Test
  void progressRowsSayThatATimestampIsComplete() {
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE v WITH (progress, snapshot = false)");
    assertThat(changes(fetch(1))).containsExactly("0|null|null");
    warehouse.execute("INSERT INTO t VALUES (2, 50)");

    Row change = fetch(1).get(0);
    while (change.get("weight").equals(0L)) {
      change = fetch(1).get(0);
    }

    assertThat(fetch(1).get(0).values()).containsExactly(timestamp(change), 0L, null, null);
  }

  @Test
  void resumesWithExactlyTheChangesSinceEvenAfterEverySubscriberHasLeft() {
    long first = timestamp(run("SUBSCRIBE v WITH (follow = off)").rows().get(0));
    run("INSERT INTO t VALUES (2, 50)", "INSERT INTO t VALUES (3, 25)");

    List<Row> since = session.execute("SUBSCRIBE v AFTER $1 WITH (follow off)", first).rows();
    List<Row> rest =
        run("SUBSCRIBE v AFTER " + timestamp(since.get(0)) + " WITH (follow off)").rows();

    assertThat(changes(since)).containsExactly("1|2|2", "1|3|4");
    assertThat(changes(rest)).containsExactly("1|3|4");
    restart();
    assertThat(fails("72000", "SUBSCRIBE v AFTER " + first).hint()).contains("new snapshot");
  }

  @Test
  void aSlowSubscriberIsCutOffAtATimestampFromWhichItLosesNothing() {
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE v WITH (max_backlog = '1kB')");
    for (int id = 2; id <= 50; id++) {
      warehouse.execute("INSERT INTO t VALUES ($1, 1)", id);
    }
    warehouse.execute("SUBSCRIBE v WITH (follow off)");

    List<Row> rows = new ArrayList<>(run("FETCH ALL c").rows());
    long last = timestamp(rows.get(rows.size() - 1));
    assertThat(fails("53400", "FETCH ALL c").hint()).contains("SUBSCRIBE public.v AFTER " + last);
    rows.addAll(run("SUBSCRIBE v AFTER " + last + " WITH (follow off, max_backlog '1kB')").rows());

    assertThat(rows.stream().map(row -> row.get("id")))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 50).boxed().toList());
  }

  @Test
  void aCopyKeptThroughManyBrokenSubscriptionsEqualsTheView() {
    CompletableFuture<Void> writes =
        CompletableFuture.runAsync(
            () -> {
              Random random = new Random(1);
              for (int i = 0; i < 300; i++) {
                TableChanges changes = new TableChanges().delete(Map.of("id", random.nextInt(40)));
                random
                    .ints(5, 0, 40)
                    .forEach(id -> changes.upsert(Map.of("id", id, "n", 1 + random.nextInt(9))));
                warehouse.write("t", changes);
              }
            });
    Map<String, Long> copy = new HashMap<>();
    String after = "";
    for (boolean isLast = false; !isLast; ) {
      isLast = writes.isDone();
      run("BEGIN", "DECLARE c CURSOR FOR SUBSCRIBE v" + after + " WITH (progress, follow off)");
      List<Row> incomplete = new ArrayList<>();
      for (Row row : run(isLast ? "FETCH ALL c" : "FETCH 47 c").rows()) {
        if (row.get("weight").equals(0L)) {
          incomplete.forEach(
              it ->
                  copy.merge(
                      it.get("id") + "|" + it.get("share"),
                      it.get("weight", Long.class),
                      Long::sum));
          incomplete.clear();
          after = " AFTER " + timestamp(row);
        } else {
          incomplete.add(row);
        }
      }
      run("ROLLBACK");
    }
    writes.join();

    copy.values().removeIf(weight -> weight == 0);
    assertThat(copy).containsOnlyKeys(rows("SELECT * FROM v"));
    assertThat(copy.values()).containsOnly(1L);
  }

  @Test
  void holdsChangesBackWhileARowIsInErrorAndEndsWithTheView() {
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE v WITH (snapshot off)");
    run(
        "INSERT INTO t VALUES (2, 0), (3, 1)",
        "DELETE FROM t WHERE id = 2",
        "DROP MATERIALIZED VIEW v");

    assertThat(changes(fetch(1))).containsExactly("1|3|100");
    fails("42P01", "FETCH c");
  }

  @Test
  void outlivesRenamesAndASuspensionButNotANewType() {
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE v WITH (snapshot off)");
    run("ALTER TABLE t RENAME n TO m", "ALTER TABLE t RENAME TO u", "UPDATE u SET m = 20");
    assertThat(changes(fetch(2))).containsExactly("-1|1|10", "1|1|5");

    run("ALTER TABLE u DROP m", "ALTER TABLE u ADD n integer DEFAULT 50");
    assertThat(changes(fetch(2))).containsExactlyInAnyOrder("-1|1|5", "1|1|2");

    run("ALTER TABLE u ALTER n TYPE bigint");
    assertThat(fails("55000", "FETCH c").message()).contains("other columns");
  }

  @Test
  void holdsChangesBackWhileAColumnIsLostUnlessItWasToldSo() {
    run("CREATE MATERIALIZED VIEW plain AS SELECT id, n AS share FROM t");
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE plain WITH (snapshot off)");
    run("ALTER TABLE t DROP n");
    assertThat(changes(run("SUBSCRIBE plain WITH (follow off)").rows()))
        .containsExactly("1|1|null");

    run("ALTER TABLE t ADD n integer DEFAULT 7");
    assertThat(changes(fetch(2))).containsExactlyInAnyOrder("-1|1|10", "1|1|7");
  }

  @Test
  void outlivesAReplacementOnlyIfTheColumnsStay() {
    run("DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE v WITH (snapshot off)");
    run("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT id, n + 1 AS share FROM t");
    assertThat(changes(fetch(2))).containsExactly("-1|1|10", "1|1|11");

    run("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT n + 1 AS share, id FROM t");
    assertThat(changes(run("SUBSCRIBE v WITH (follow off)").rows())).containsExactly("1|11|1");
    assertThat(fails("55000", "FETCH c").message()).contains("other columns");
  }

  @Test
  void anOldSnapshotGetsNoRowsOfNewColumns() {
    run("BEGIN", "TABLE v");
    warehouse.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT id, 'x' AS share FROM t");
    fails("55000", "SUBSCRIBE v WITH (follow off)");
  }

  @Test
  void leavesItsTransactionWithoutASnapshot() {
    run("BEGIN", "DECLARE c CURSOR FOR SUBSCRIBE v");
    warehouse.execute("DELETE FROM t");

    assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    assertThat(notices("DECLARE d CURSOR FOR SUBSCRIBE v"))
        .singleElement()
        .asString()
        .contains("keeps its snapshot");
  }

  @Test
  void refusesWhatItCannotDo() {
    fails("42809", "SUBSCRIBE t");
    fails("0A000", "SUBSCRIBE (SELECT 1)");
    fails("22023", "SUBSCRIBE v AFTER 9000000000000000000");
    fails("22004", "SUBSCRIBE v AFTER NULL");
    fails("22023", "SUBSCRIBE v AFTER 1 WITH (snapshot)");
    fails("22023", "SUBSCRIBE v WITH (max_backlog = 'lots')");
    assertThat(fails("42601", "SUBSCRIBE v WITH (colour)").position()).isEqualTo(19);
    fails("57014", "SET statement_timeout = 50; SUBSCRIBE v");
    fails("25001", "BEGIN; DELETE FROM t; SUBSCRIBE v");
  }

  private List<Row> fetch(int count) {
    List<Row> rows = new ArrayList<>();
    while (rows.size() < count) {
      rows.addAll(run("FETCH " + (count - rows.size()) + " c").rows());
    }
    return rows;
  }

  private static long timestamp(Row row) {
    return row.get("timestamp", Long.class);
  }

  private static List<String> changes(List<Row> rows) {
    return rows.stream()
        .map(row -> row.values().stream().skip(1).map(String::valueOf).collect(joining("|")))
        .toList();
  }
}
