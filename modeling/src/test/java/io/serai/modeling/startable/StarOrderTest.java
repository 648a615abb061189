package io.serai.modeling.startable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.core.error.Problem;
import io.serai.warehouse.ViewChange;
import io.serai.warehouse.ViewSubscriber;
import io.serai.warehouse.ViewSubscription;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the rows are stored. */
class StarOrderTest extends StarBench {
  @BeforeEach
  void create() {
    run("CREATE STARTABLE wide FROM sale WITH (partition = 'year', buckets = 'region_name')");
    assertExact("wide", "sale");
  }

  @Test
  void putsItsTailInOrderUnseen() throws InterruptedException {
    assertOrdered("year, region_name");
    run("CREATE MATERIALIZED VIEW sums AS SELECT year, sum(amount) FROM wide GROUP BY 1");
    run("CREATE INDEX ON wide (id)");
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    try (ViewSubscription subscription = warehouse.subscribe("s.wide", false, listener(heard))) {
      sell(3001, 5000);
      assertThat(heard.take()).isEqualTo("2000 rows");
      awaitOrder();
      assertOrdered("year, region_name");
      run("ALTER STARTABLE wide SET (partition = 'store_name', buckets = 'amount')");
      assertThat(shown("state")).isEqualTo("current");
      awaitOrder();
      assertOrdered("store_name, amount");
      run("DELETE FROM sale WHERE id = 1");
      assertThat(heard.take()).isEqualTo("1 rows");
    }
    assertThat(rows("SELECT amount FROM wide WHERE id = 4242")).containsExactly("42");
    assertThat(rows("VERIFY sums")).isEmpty();
    restart();
    assertThat(shown("state")).isEqualTo("current");
    assertThat(shown("unordered_rows")).isEqualTo(0L);
    assertOrdered("store_name, amount");
    run("UPDATE region SET name = 'north' WHERE id = 1");
    assertExact("wide", "sale");
  }

  @Test
  void catchesUpWithALargeChangeOffTheCommitThread() {
    sell(3001, 80_000);
    run("SYNC");
    run("UPDATE sale SET amount = 0 WHERE id % 7 = 0; UPDATE store SET name = 'new' WHERE id = 2");
    run("UPDATE day SET year = 1999 WHERE day_key = 3");
    assertThat(rows("SELECT count(*) FROM wide WHERE year = 1999"))
        .isEqualTo(rows("SELECT count(*) FROM sale WHERE sold = 3"));
    assertExact("wide", "sale");
    run("TRUNCATE sale");
    assertExact("wide", "sale");
  }

  private static void awaitOrder() {
    await().pollInSameThread().until(() -> Long.valueOf(0).equals(shown("unordered_rows")));
  }

  private static void assertOrdered(String columns) {
    String query = "SELECT " + columns + " FROM wide";
    assertThat(rows(query)).isEqualTo(rows(query + " ORDER BY " + columns));
  }

  private static ViewSubscriber listener(BlockingQueue<String> heard) {
    return new ViewSubscriber() {
      @Override
      public void changed(ViewChange change) {
        heard.add(change.rows().size() + " rows");
      }

      @Override
      public void stalled(Problem problem) {
        heard.add(problem.message());
      }

      @Override
      public void failed(Problem problem) {
        heard.add(problem.message());
      }
    };
  }
}
