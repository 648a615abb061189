package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.table.Edit;
import io.serai.warehouse.Session;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadingFaultsTest extends VaultBench {
  @Test
  void aFailureStopsOnlyThatVaultUntilItIsResumed() {
    run("CREATE TABLE bag (k int, v int); INSERT INTO bag VALUES (1, 1), (1, 2), (1, 3)");
    run("CREATE VAULT dv FROM s WITH (business_keys = 'bag(k)')");
    run("CREATE VAULT other FROM s WITH (business_keys = 'bag(k)')");
    long tracking = engine().catalog().vaults().require("dv").mappings().get(0).tracking();
    engine().maintainer().submit(changes -> changes.apply(new Edit.Truncate(tracking))).join();

    run("DELETE FROM bag WHERE v = 1");
    run("UPDATE bag SET v = 4 WHERE v = 2");
    assertThat(rows("SELECT v FROM other.current_bag ORDER BY 1")).containsExactly("3", "4");
    assertThat(rows("SHOW VAULTS").get(0)).contains("failed", "lacks a row");
    assertThat(warehouse.execute("TABLE dv.current_bag").notices())
        .singleElement()
        .satisfies(it -> assertThat(it.message()).contains("\"dv\"", "nothing has been loaded"));

    run("ALTER VAULT dv RESUME");
    run("DELETE FROM bag WHERE v = 3");
    assertThat(rows("SELECT v FROM dv.current_bag")).containsExactly("4");
    assertThat(
            rows(
                "SELECT kind FROM repository.vault_incident WHERE table_name = 'dv' ORDER BY load_ts"))
        .containsExactly("STOPPED", "RESUMED");
  }

  @Test
  void aFirstLoadTakesInWhatCommitsMeanwhileOrLeavesNothing() throws IOException {
    run("CREATE TABLE c (id int PRIMARY KEY, v int)");
    run("INSERT INTO c SELECT i, 0 FROM generate_series(1, 100000) i");
    run("CHECKPOINT");
    Set<Path> before = chunkFiles();
    AtomicBoolean isCreating = new AtomicBoolean(true);
    try (Session session = warehouse.session()) {
      CompletableFuture<Void> cancelled =
          CompletableFuture.runAsync(() -> session.execute("CREATE VAULT dv FROM s"));
      while (before.containsAll(chunkFiles()) && !cancelled.isDone()) {
        Thread.onSpinWait();
      }
      session.cancel();
      assertThatThrownBy(cancelled::join).hasMessageContaining("canceling statement");
    }
    assertThat(rows("SHOW VAULTS")).isEmpty();
    assertThat(chunkFiles()).isSubsetOf(before);

    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int id = 1; isCreating.get(); id++) {
                run("UPDATE c SET v = 1 WHERE id = " + id);
              }
            });
    run("CREATE VAULT dv FROM s");
    isCreating.set(false);
    writer.join();
    assertThat(rows("SELECT count(*), sum(v) FROM dv.current_c"))
        .isEqualTo(rows("SELECT count(*), sum(v) FROM c"));
  }

  private static Set<Path> chunkFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("chunks"))) {
      return files.collect(Collectors.toSet());
    }
  }

  private static Engine engine() {
    return ((EmbeddedWarehouse) warehouse).engine();
  }
}
