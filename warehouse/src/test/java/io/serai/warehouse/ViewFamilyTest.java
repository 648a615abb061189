package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Views over one join hold its rows once. */
class ViewFamilyTest extends WarehouseFixture {
  private static final int VIEWS = 12;

  @Test
  void stateIsSharedAfterFillsARestartAndADroppedColumn() {
    run(
        "CREATE TABLE sale (id int PRIMARY KEY, day int)",
        "CREATE TABLE line (id int PRIMARY KEY, sale int, amount int, extra int)",
        "INSERT INTO sale SELECT i, i % 20 FROM generate_series(1, 5000) i",
        "INSERT INTO line SELECT i, i / 4, i % 30, i FROM generate_series(1, 20000) i");
    create(0, "max(extra % 7)");
    long alone = stateBytes();
    for (int i = 1; i < VIEWS; i++) {
      create(i, "max(amount)");
    }
    await().atMost(Duration.ofMinutes(1)).until(() -> stateBytes() < 3 * alone);

    restart();
    verifyFrom(0);
    await().atMost(Duration.ofMinutes(1)).until(() -> stateBytes() < 3 * alone);

    run("ALTER TABLE line DROP COLUMN extra", "DELETE FROM line WHERE amount > 25");
    verifyFrom(1);
    for (int i = 2; i < VIEWS; i++) {
      run("DROP MATERIALIZED VIEW v" + i);
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> rows("EXPLAIN MAINTENANCE v1").stream().noneMatch(it -> it.contains("shared")));
    run("DELETE FROM line WHERE amount > 20");
    assertThat(rows("VERIFY v1")).isEmpty();
  }

  private void create(int view, String measure) {
    run(
        """
        CREATE MATERIALIZED VIEW v%1$d AS SELECT day, %2$s FROM sale JOIN line ON line.sale = sale.id
        WHERE day <> %1$d AND amount <> %1$d GROUP BY day"""
            .formatted(view, measure),
        "TABLE v" + view);
  }

  private void verifyFrom(int first) {
    for (int i = first; i < VIEWS; i++) {
      assertThat(rows("VERIFY v" + i)).isEmpty();
    }
  }

  private long stateBytes() {
    return engine().maintainer().state().bytes();
  }
}
