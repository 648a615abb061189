package io.serai.acceptance.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.vault.evolve.Estate.Origin;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Mixes schema changes, rows and restarts. {@code -Dserai.seed=N} starts from another seed, and
 * {@code -Dserai.long=true} takes ten longer ones.
 */
class RandomChangesTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final int SEEDS = Boolean.getBoolean("serai.long") ? 10 : 1;
  private static final int STEPS = Boolean.getBoolean("serai.long") ? 40 : 15;
  private static final String TABLES =
      """
      CREATE TABLE t1 (id int PRIMARY KEY, part int NOT NULL DEFAULT 1, a int, b text);
      CREATE TABLE t2 (id int PRIMARY KEY, part int NOT NULL DEFAULT 1 REFERENCES t1, a text, c int);
      CREATE TABLE t3 (id int REFERENCES t1, part int DEFAULT 1 REFERENCES t2, d bigint, PRIMARY KEY (id, part));
      INSERT INTO t1 VALUES (1, 1, 10, '20'), (2, 1, 30, NULL), (3, 2, NULL, '40');
      INSERT INTO t2 VALUES (1, 1, '50', 60), (2, 2, NULL, 70);
      INSERT INTO t3 VALUES (1, 1, 80), (2, 2, 90)""";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theVaultEqualsItsSourceAndForgetsNothing(Origin origin) throws SQLException {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      try (Estate estate = new Estate(origin, folder.resolve("seed" + seed), TABLES, "")) {
        try {
          run(estate, new Random(seed));
        } catch (RuntimeException | AssertionError failure) {
          throw new AssertionError(
              "-Dserai.seed=%d fails: %s%nafter:%n%s".formatted(seed, failure, estate.story()),
              failure);
        }
      }
    }
  }

  private static void run(Estate estate, Random random) throws SQLException {
    RandomChanges draw = new RandomChanges(random, estate);
    Set<List<String>> seen = new HashSet<>();
    for (int step = 0; step < STEPS; step++) {
      List<String> script = new ArrayList<>();
      for (int i = random.nextInt(3); i >= 0; i--) {
        String kind = draw.any(draw.kinds());
        append(estate, script, draw::rows);
        append(estate, script, () -> draw.change(kind));
        append(estate, script, draw::rows);
      }
      if (random.nextInt(4) == 0) {
        estate.backlog(script.toArray(String[]::new));
      } else if (!script.isEmpty()) {
        estate.change(String.join("; ", script));
      }
      if (random.nextInt(15) == 0) {
        estate.restart();
      }
      List<String> tables =
          estate.inPostgres("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
      estate.assertCurrent(tables.toArray(String[]::new));
      requireStillThere(seen, versions(estate));
    }
    assertThat(estate.operators()).hasSizeGreaterThan(STEPS / 4);
  }

  /** Adds a statement that PostgreSQL takes after those so far, if a few tries find one. */
  private static void append(Estate estate, List<String> script, Supplier<String> draw)
      throws SQLException {
    for (int tries = 0; tries < 8; tries++) {
      script.add(draw.get());
      if (estate.accepts(String.join("; ", script))) {
        return;
      }
      script.remove(script.size() - 1);
    }
  }

  private static void requireStillThere(Set<List<String>> seen, Set<List<String>> now) {
    assertThat(now).as("the values in the history").containsAll(seen);
    seen.addAll(now);
  }

  /**
   * Each value of each version in a satellite, here or in the archive, with what names the version.
   * All values are numbers, which a retype may spell in another way.
   */
  private static Set<List<String>> versions(Estate estate) {
    Set<List<String>> values = new HashSet<>();
    for (String satellite :
        estate.query(
            """
            SELECT table_schema || '.' || table_name FROM information_schema.tables
            WHERE table_name LIKE 'sat%' OR table_name LIKE 'lsat%'""")) {
      for (String row : estate.query("TABLE " + satellite)) {
        List<String> cells = List.of(row.split("\\|"));
        String version = String.join(" ", cells.subList(0, 3));
        cells.stream()
            .skip(3)
            .filter(it -> it.matches("[\\d.]+"))
            .forEach(it -> values.add(List.of(version, it.replaceFirst("\\.0+$", ""))));
      }
    }
    return values;
  }
}
