package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Cluster;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@link DifferentialTest} and {@link RandomQueriesTest} on three members, through a follower. A
 * seed takes a share of the fixed views, or all under {@code -Dserai.long=true}.
 */
class ClusterDifferentialTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final boolean LONG = Boolean.getBoolean("serai.long");
  private static final int SHARES = LONG ? 1 : 10;

  private static Cluster cluster;
  private static SeraiProcess follower;

  @BeforeAll
  static void start() {
    cluster = Cluster.start(3);
    follower = cluster.follower();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  static LongStream seeds() {
    return LongStream.range(FIRST_SEED, FIRST_SEED + Long.getLong("serai.seeds", LONG ? 6 : 1));
  }

  /** Over empty tables joins are split by key; over small ones, inputs are broadcast. */
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void fixedViewsAgree(long seed) throws SQLException {
    RandomChanges changes = new RandomChanges(new Dice(seed));
    try (Twins twins = DifferentialTest.twins(follower, Tables.forSeed(seed + 1))) {
      for (int half = 0; half < 2; half++) {
        long share = seed + half;
        DifferentialTest.createViews(twins, half, view -> (view + share) % SHARES == 0);
        DifferentialTest.commitAndCompare(twins, changes, LONG ? 9 : 5);
      }
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void randomQueriesAgree(long seed) throws SQLException {
    Findings findings = new Findings(follower);
    Tables tables = Tables.values()[Math.floorMod(seed - 1, Tables.values().length)];
    RandomRun.run(
        follower, seed, tables, RandomRun.COMMITS / (LONG ? 1 : 2), Instant.MAX, findings);
    assertThat(findings.files()).as("files that hold a difference").isEmpty();
    assertThat(findings.shareUnanswered()).isLessThan(0.1);
  }
}
