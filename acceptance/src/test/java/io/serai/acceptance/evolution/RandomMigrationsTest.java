package io.serai.acceptance.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.serai.acceptance.SeraiProcess;
import io.serai.core.remote.Keep;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Compares a source under random migrations with PostgreSQL, until each kind has been made. {@code
 * -Dserai.seed=N} starts from another seed, and {@code -Dserai.minutes=60} takes seed after seed
 * for that long.
 */
class RandomMigrationsTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final double MINUTES =
      Double.parseDouble(System.getProperty("serai.minutes", "0"));

  /** One kind is rare. From the seed 5 on, two seeds make all; from 1 on, it takes six. */
  private static final long FIRST_SEED_FOR_ALL_KINDS =
      Long.getLong("serai.seed", Boolean.getBoolean("serai.long") ? 1 : 5);

  private static final int LEAST_SEEDS = 2;
  private static final int MOST_SEEDS_FOR_ALL_KINDS = 10;
  private static final int ROUNDS = 24;
  private static final int KINDS = 36;

  @Test
  void tablesAndViewsEqualTheSourceAfterEveryCommit() throws SQLException {
    Multiset<String> made = TreeMultiset.create();
    try (SeraiProcess server = SeraiProcess.start(Map.of())) {
      Instant end = Instant.now().plus(Duration.ofSeconds((long) (60 * MINUTES)));
      assertAll(
          LongStream.iterate(
                  FIRST_SEED_FOR_ALL_KINDS,
                  seed -> isNeeded(made, seed) || Instant.now().isBefore(end),
                  seed -> seed + 1)
              .mapToObj(seed -> () -> made.addAll(run(server, seed, Keep.COPY, ROUNDS))));
    }
    System.out.println(made.size() + " changes: " + made);
    assertThat(made.elementSet()).hasSize(KINDS);
  }

  /** The modes take turns, two seeds at a time, so that each has one with a kill. */
  @Test
  void soTheyDoWithLessKept() throws SQLException {
    int rounds = MINUTES == 0 ? ROUNDS / 6 : ROUNDS;
    try (SeraiProcess server = SeraiProcess.start(Map.of())) {
      Instant end = Instant.now().plus(Duration.ofSeconds((long) (60 * MINUTES)));
      for (long seed = FIRST_SEED; seed < FIRST_SEED + 2 || Instant.now().isBefore(end); seed++) {
        Keep keep = seed / 2 % 2 == 0 ? Keep.NOTHING : Keep.AUXILIARY;
        assertThat(run(server, seed, keep, rounds)).isNotEmpty();
      }
    }
  }

  private static boolean isNeeded(Multiset<String> made, long seed) {
    boolean lacksKinds = made.elementSet().size() < KINDS;
    return seed < FIRST_SEED_FOR_ALL_KINDS + (lacksKinds ? MOST_SEEDS_FOR_ALL_KINDS : LEAST_SEEDS);
  }

  private static Multiset<String> run(SeraiProcess server, long seed, Keep keep, int rounds)
      throws SQLException {
    Multiset<String> made = MigrationRun.run(server, seed, keep, rounds, seed % 2 == 0);
    System.out.printf("Seed %d passes in %s mode, with %d changes%n", seed, keep, made.size());
    return made;
  }
}
