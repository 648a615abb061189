package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.Attribute;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.column.Batch;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.maintenance.Maintainer;
import io.serai.warehouse.engine.SourceWatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reads of a source's table, which these tests put in the catalog and load by themselves. */
class ReadGateTest extends WarehouseFixture {
  private MirroredTable orders;

  @BeforeEach
  void mirrorATable() {
    engine().watchSources(SourceWatch.NONE);
    List<Attribute> columns = List.of(Attribute.of(1, "total", Type.INTEGER));
    orders =
        new MirroredTable(
            engine().newId(),
            "public",
            "orders",
            columns,
            List.of(),
            List.of(),
            0,
            "1",
            null,
            false,
            "",
            null);
    engine().changeCatalog(catalog -> catalog.withRelation(orders));
    run("CREATE MATERIALIZED VIEW revenue AS SELECT sum(total) FROM orders");
  }

  private void load() {
    Batch rows = Batch.of(List.of(Type.INTEGER));
    rows.column(0).append(21);
    rows.endRow(2);
    Outcomes.await(
        engine().maintainer().submit(changes -> changes.apply(new Edit.Rows(orders.id(), rows))));
    engine().changeCatalog(catalog -> catalog.withRelation(orders.withLoaded(true)));
  }

  @Test
  void aReadWaitsForTheFirstLoad() throws Exception {
    CountDownLatch waiting = new CountDownLatch(1);
    engine()
        .watchSources(
            new SourceWatch() {
              @Override
              public void checkLoading(MirroredTable table) {
                waiting.countDown();
              }
            });
    Future<List<String>> read = CompletableFuture.supplyAsync(() -> rows("SELECT * FROM revenue"));
    waiting.await();
    load();
    assertThat(read.get()).containsExactly("42");
  }

  @Test
  void aWaitEndsWithItsCause() {
    run("SET read_wait_timeout = 30");
    assertThat(fails("55000", "SELECT * FROM revenue").message())
        .isEqualTo("table \"public.orders\" is still being loaded from its source");
    run("RESET ALL", "SET statement_timeout = 30");
    fails("57014", "CREATE TABLE copy AS SELECT * FROM orders");
    run("RESET ALL");
    assertThat(rows("SHOW TABLES")).containsExactly("public|orders|loading|null|null");
  }

  @Test
  void aViewKeepsServingUntilTheNewInputsOfItsReplacementAreLoaded() {
    String replace = "CREATE OR REPLACE MATERIALIZED VIEW shown AS TABLE revenue";
    run("CREATE MATERIALIZED VIEW shown AS SELECT 7", "TABLE shown", "SET read_wait_timeout = 30");
    assertThat(fails("55000", replace).message()).contains("still being loaded");
    assertThat(rows("TABLE shown")).containsExactly("7");

    load();
    run("RESET ALL", replace);
    assertThat(rows("TABLE shown")).containsExactly("42");
  }

  @Test
  void aBlockCannotReadWhatWasLoadedAfterItsSnapshot() {
    run("BEGIN", "SELECT 1");
    load();
    fails("40001", "SELECT * FROM revenue");
  }

  @Test
  void aBlockComputesAViewThatWasBehindInItsSnapshot() {
    run("CREATE TABLE t (a int)", "INSERT INTO t VALUES (1), (2)");
    run("CREATE MATERIALIZED VIEW late AS SELECT sum(a) FROM t");
    Relation late = engine().catalog().relation(idOf("late"));
    run("DROP MATERIALIZED VIEW late");
    Maintainer maintainer = engine().maintainer();
    maintainer.pause();
    // Runs on the commit thread, right after the group that adds the view and before its fill.
    CompletableFuture<Void> pinned =
        maintainer
            .submit(engine().update(catalog -> catalog.withRelation(late)))
            .thenRun(() -> run("BEGIN", "SELECT 1"));
    maintainer.resume();
    pinned.join();
    run("DELETE FROM t");
    assertThat(rows("SHOW VIEWS"))
        .anyMatch(it -> it.startsWith("public|late|true|filling|null|null|"));
    assertThat(rows("SELECT * FROM late")).containsExactly("3");
    fails("55000", "VERIFY late");
  }

  @Test
  void aTableThatCannotBeMirroredFailsItsViewsAndCannotBeWritten() {
    load();
    Problem why = SeraiException.unsupported("an unlogged table").problem();
    engine()
        .changeCatalog(
            catalog ->
                catalog.withRelation(
                    new MirroredTable(
                        orders.id(),
                        "public",
                        "orders",
                        orders.columns(),
                        List.of(),
                        List.of(),
                        0,
                        "1",
                        why,
                        true,
                        "",
                        null)));
    assertThat(fails("0A000", "SELECT * FROM revenue")).isEqualTo(why);
    fails("42809", "TRUNCATE orders");
    fails("42809", "DROP TABLE orders CASCADE");
    fails("42809", () -> warehouse.write("orders", new TableChanges()));
  }
}
