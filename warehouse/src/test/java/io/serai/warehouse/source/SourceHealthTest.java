package io.serai.warehouse.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Result;
import org.junit.jupiter.api.Test;

class SourceHealthTest extends SourceTestBase {
  private static final SqlState NOT_READY = SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;

  @Test
  void aReadSaysSinceWhenItsSourceIsDown() {
    follow();
    assertThat(warehouse.execute("SELECT * FROM revenue").notices()).isEmpty();
    shop.goDown();
    Result read = warehouse.execute("SELECT * FROM revenue");
    assertThat(read.value(Long.class)).isEqualTo(30);
    assertThat(read.notices())
        .extracting(Problem::message)
        .containsExactly(
            "source \"shop\" has been down since 2024-03-01 08:30:00+00: connection refused");
    assertThat(warehouse.execute("SELECT 1").notices()).isEmpty();
    assertThat(sources().get(0).get("lag_ms", Long.class)).isPositive();
  }

  @Test
  void syncFailsForASourceThatIsPausedOrDown() {
    follow();
    warehouse.execute(new FakeDatabase().create("other"));
    warehouse.execute("ALTER SOURCE shop PAUSE");
    Problem paused = refusal("SYNC", NOT_READY);
    assertThat(paused.message()).startsWith("source \"shop\" has been paused since");
    assertThat(paused.hint()).isEqualTo("Run ALTER SOURCE shop RESUME.");
    warehouse.execute("SYNC other");

    warehouse.execute("ALTER SOURCE shop RESUME");
    shop.goDown();
    refusal("SYNC", SqlState.UNABLE_TO_CONNECT);
  }

  @Test
  void aTableThatCannotLoadNeverReadsAsEmpty() {
    shop.whileInstalling = shop::goDown;
    warehouse.execute(shop.create("shop"));
    Problem problem = refusal("SELECT * FROM shop.sale", NOT_READY);
    assertThat(problem.message()).contains("not loaded yet", "connection refused");
    assertThat(problem.hint()).isEqualTo("Start the fake.");
    shop.comeUp();
    assertThat(warehouse.execute("SELECT * FROM shop.sale").count()).isEqualTo(2);
  }

  @Test
  void anIdleSourceIsFreshAndOneThatIsDownGoesStale() {
    follow();
    limitStaleness("1 microsecond");
    shop.sell(5);
    assertThat(warehouse.execute("SELECT * FROM fresh").value(Long.class)).isEqualTo(35);
    shop.goDown();
    assertThat(refusal("SELECT * FROM fresh", NOT_READY).message())
        .contains("max_staleness", "\"shop\"", "connection refused");
  }

  @Test
  void aSourceMayBeDownForAsLongAsTheLimitEvenOverARestart() {
    follow();
    limitStaleness("1 hour");
    shop.goDown();
    restart();
    assertThat(warehouse.execute("SELECT * FROM fresh").value(Long.class)).isEqualTo(30);
  }

  private void limitStaleness(String limit) {
    warehouse.execute(
        "CREATE MATERIALIZED VIEW fresh WITH (max_staleness = '%s') AS SELECT * FROM revenue"
            .formatted(limit));
  }
}
