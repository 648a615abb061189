package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Compares random views and queries with PostgreSQL. {@code -Dserai.seed=N} starts from another
 * seed, and {@code -Dserai.minutes=60} takes seed after seed for that long. {@code
 * -Dserai.tables=NOTHING,MIXED} chooses where the tables are.
 */
class RandomQueriesTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final double MINUTES =
      Double.parseDouble(System.getProperty("serai.minutes", "0"));

  /** They take turns, seed by seed. */
  private static final List<Tables> TABLES =
      MINUTES == 0
          ? Tables.chosen(Tables.MIRRORED, Tables.LOCAL, Tables.MIXED_OTHERWISE)
          : Tables.chosen(Tables.values());

  /** Only a long run gains from the optimizing compiler. */
  private static final List<String> JVM =
      List.of(
          "-XX:TieredStopAtLevel=" + (MINUTES < 3 ? 1 : 4),
          "-XX:+UseSerialGC",
          "-Xmx1g",
          "-ea:io.serai...");

  @Test
  void randomQueriesAgree() {
    Findings findings;
    try (SeraiProcess server = SeraiProcess.start(JVM, Map.of())) {
      findings = runSeeds(server);
    }
    assertThat(findings.files()).as("files that hold a difference").isEmpty();
    assertThat(findings.shareWithRows()).isGreaterThan(0.5);
    assertThat(findings.shareUnanswered()).isLessThan(0.1);
  }

  private static Findings runSeeds(SeraiProcess server) {
    Findings findings = new Findings(server);
    Instant end =
        MINUTES == 0 ? Instant.MAX : Instant.now().plus(Duration.ofSeconds((long) (60 * MINUTES)));
    long seed = FIRST_SEED;
    for (; MINUTES == 0 ? seed < FIRST_SEED + TABLES.size() : Instant.now().isBefore(end); seed++) {
      try {
        Tables tables = TABLES.get(Math.floorMod(seed, TABLES.size()));
        boolean isBrief = MINUTES == 0 && tables != Tables.MIRRORED && tables != Tables.LOCAL;
        RandomRun.run(server, seed, tables, RandomRun.COMMITS / (isBrief ? 4 : 1), end, findings);
      } catch (SQLException e) {
        findings.addFailure(seed, e);
        server.kill();
        server.start();
      }
    }
    System.out.printf("Seeds %d to %d: %s%n", FIRST_SEED, seed - 1, findings);
    return findings;
  }

  @Test
  void theSameThrowsMakeTheSameQuery() {
    for (long seed = 0; seed < 200; seed++) {
      Subject made = Subject.make("v", new Dice(seed), List.of());
      assertThat(Subject.make("v", new Dice(made.dice()), List.of()).sql()).isEqualTo(made.sql());
    }
    assertThat(Subject.make("v", new Dice(Throws.none("")), List.of()).sql())
        .isEqualTo("SELECT t0.id AS c0 FROM a t0");
  }
}
