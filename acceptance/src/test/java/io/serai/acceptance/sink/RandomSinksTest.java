package io.serai.acceptance.sink;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.sink.TargetDatabase.Product;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Sinks of every kind of view on every kind of target, under random changes of rows and columns,
 * broken connections and kills. {@code -Dserai.seed=N} picks other changes, and {@code
 * -Dserai.long=true} makes many more.
 */
class RandomSinksTest {
  private static final long SEED = Long.getLong("serai.seed", 1);
  private static final int SCALE = Boolean.getBoolean("serai.long") ? 10 : 1;
  private static final int STEPS_OF_A_LIFE = Boolean.getBoolean("serai.long") ? 30 : 15;

  @TempDir Path data;
  @TempDir Path files;

  @ParameterizedTest
  @EnumSource
  void tablesFollowTheirViews(Product product) {
    TargetDatabase target = TargetDatabase.of(product);
    RandomEdits edits = new RandomEdits(SEED + product.name().length());
    Random random = new Random(SEED);
    for (int life = 0; life < 2 * SCALE; life++) {
      try (Warehouse warehouse = Warehouse.open(data);
          Session session = warehouse.session()) {
        if (life == 0) {
          RandomEdits.SETUP.forEach(session::execute);
          RandomEdits.VIEWS.forEach(it -> session.execute(create(it, it, target.sink())));
        }
        for (int step = 0; step < STEPS_OF_A_LIFE; step++) {
          String sql = random.nextInt(3) == 0 ? edits.columns() : edits.rows();
          session.execute(sql);
          if (random.nextInt(10) == 0) {
            breakConnections(target);
          }
          for (String view : random.nextBoolean() ? RandomEdits.VIEWS : List.<String>of()) {
            session.execute("SYNC " + view);
            assertThat(target.rows("SELECT * FROM " + view))
                .as("seed %d, %s after %s", SEED, view, sql)
                .isEqualTo(TargetDatabase.rows(warehouse, "SELECT * FROM " + view));
          }
        }
      }
    }
  }

  /** H2 commits at each ALTER TABLE, so a break may leave the table in any shape between two. */
  @Test
  void aConnectionMayBreakBetweenAnyTwoStatements() {
    TargetDatabase target = TargetDatabase.of(Product.H2);
    String sink = target.sink().replace(target.url(), UnknownDriver.breaking(target.url()));
    RandomEdits edits = new RandomEdits(SEED);
    Random random = new Random(SEED);
    int breaks = 0;
    try (Warehouse warehouse = Warehouse.open(data)) {
      RandomEdits.SETUP.forEach(warehouse::execute);
      warehouse.execute(create("out", "keyed", sink));
      for (int step = 0; step < 100 * SCALE; step++) {
        UnknownDriver.CALLS_LEFT.set(1 + random.nextInt(step % 2 == 0 ? 10 : 30));
        String sql = step % 2 == 0 ? edits.rows() : edits.columns();
        warehouse.execute(sql);
        warehouse.execute("SYNC out");
        breaks += UnknownDriver.CALLS_LEFT.getAndSet(0) <= 0 ? 1 : 0;
        assertThat(target.rows("SELECT * FROM keyed"))
            .as("seed %d, after %s", SEED, sql)
            .isEqualTo(TargetDatabase.rows(warehouse, "SELECT * FROM keyed"));
      }
    }
    assertThat(breaks).isGreaterThan(20);
  }

  @Test
  void aKillAtAnyMomentLosesAndRepeatsNothing() throws Exception {
    Map<String, TargetDatabase> targets =
        Map.of("pg", TargetDatabase.of(Product.POSTGRES), "my", TargetDatabase.of(Product.MARIADB));
    RandomEdits edits = new RandomEdits(SEED);
    Random random = new Random(SEED);
    Map<String, DeliveredFiles> consumers = new HashMap<>();
    try (SeraiProcess serai = SeraiProcess.start(Map.of())) {
      RandomEdits.SETUP.forEach(serai::execute);
      for (String view : RandomEdits.VIEWS) {
        targets.forEach((name, it) -> serai.execute(create(name + view, view, it.sink())));
        Path folder = files.resolve(view);
        serai.execute(
            create(view, view, " TYPE files WITH (interval = 0, path = '" + folder + "')"));
        consumers.put(view, new DeliveredFiles(folder));
      }
      for (int kill = 0; kill < 2 * SCALE; kill++) {
        serai.execute("SYNC");
        try (Connection connection = serai.connect();
            Statement statement = connection.createStatement()) {
          for (int step = 10 + random.nextInt(20); step > 0; step--) {
            statement.execute(random.nextInt(5) == 0 ? edits.columns() : edits.rows());
          }
        }
        serai.kill();
        for (DeliveredFiles consumer : consumers.values()) {
          consumer.consume();
        }
        serai.start();
        compare(serai, targets, consumers);
      }
    }
  }

  private static void compare(
      SeraiProcess serai,
      Map<String, TargetDatabase> targets,
      Map<String, DeliveredFiles> consumers)
      throws SQLException, IOException {
    try (Connection connection = serai.connect()) {
      for (String view : RandomEdits.VIEWS) {
        List<String> rows = TargetDatabase.rows(connection, "SELECT * FROM " + view);
        serai.execute("SYNC pg%s; SYNC my%1$s; SYNC %1$s".formatted(view));
        for (TargetDatabase target : targets.values()) {
          assertThat(target.rows("SELECT * FROM " + view))
              .as("%s in %s", view, target)
              .isEqualTo(rows);
        }
        assertThat(requireNonNull(consumers.get(view)).consume()).as(view).isEqualTo(rows);
      }
    }
  }

  private static String create(String sink, String view, String rest) {
    return "CREATE SINK " + sink + " FROM " + view + rest;
  }

  private static void breakConnections(TargetDatabase target) {
    if (target.product() == Product.POSTGRES) {
      target.execute(
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE datname = current_database() AND pid <> pg_backend_pid()""");
    }
  }
}
