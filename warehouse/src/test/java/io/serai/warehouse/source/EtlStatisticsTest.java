package io.serai.warehouse.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceTransaction;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EtlStatisticsTest extends SourceTestBase {
  private static final String LOADS =
      "SELECT process_name, kind, table_name, sum(rows_read), sum(rows_loaded), sum(rows_rejected),"
          + " outcome FROM repository.etl_statistics GROUP BY 1, 2, 3, 7 ORDER BY 1, 2, 7";

  @BeforeEach
  void start() {
    follow();
  }

  @Test
  void sourcesAndViewsAreProcessesWithAHistory() {
    warehouse.execute("ALTER MATERIALIZED VIEW revenue RENAME TO takings");

    assertThat(
            rows(
                "SELECT p.name, p.kind, s.name, t.name FROM repository.etl_process p"
                    + " JOIN repository.etl_source s USING (process_id)"
                    + " JOIN repository.etl_target t USING (process_id) ORDER BY 1"))
        .containsExactly(
            "[public.takings, view, shop.sale, public.takings]", "[shop, source, shop, shop.sale]");
    assertThat(rows("SELECT name FROM repository.etl_process_history WHERE valid_to IS NOT NULL"))
        .containsExactly("[public.revenue]");
  }

  @Test
  void aFirstLoadAStreamAndMaintenanceAreCountedUnderTodaysNames() {
    shop.sell(1);
    syncedRevenue();
    shop.sell(2);
    syncedRevenue();
    warehouse.execute("ALTER SOURCE shop RENAME TO store");

    assertThat(rows(LOADS))
        .hasSize(3)
        .anyMatch(it -> it.startsWith("[public.revenue, maintenance, public.revenue"))
        .contains(
            "[store, full load, store.sale, 2, 2, 0, succeeded]",
            "[store, stream, null, 2, 2, 0, succeeded]");
  }

  @Test
  void anAuditedLoadIsTakenOnceThroughRestartsAndRetention() {
    String localId = shop.follower().tables().get(0).table().localId();
    try (SourceTransaction transaction = shop.follower().begin()) {
      transaction.audit(localId, new LoadAudit("a", Instant.now(), 5, 2, null));
      transaction.commit(shop.follower().position(), Instant.now()).join();
    }
    restart();
    assertThat(rows(LOADS)).contains("[shop, full load, shop.sale, 7, 5, 2, partial]");

    warehouse.execute("ALTER SYSTEM SET statistics_max_rows = 0");
    assertThat(rows(LOADS)).isEmpty();
    warehouse.execute("ALTER SYSTEM RESET statistics_max_rows");
    restart();

    assertThat(rows(LOADS)).noneMatch(it -> it.contains("partial"));
  }

  private List<String> rows(String query) {
    warehouse.execute("SYNC");
    return warehouse.execute(query).rows().stream().map(Object::toString).toList();
  }
}
