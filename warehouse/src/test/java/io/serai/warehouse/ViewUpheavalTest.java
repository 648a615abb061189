package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SeraiException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Writes, replacements, pauses, indexes, the clock and a subscriber, all at once. */
class ViewUpheavalTest extends WarehouseFixture {
  private static final int ROUNDS = Boolean.getBoolean("serai.long") ? 150 : 12;
  private static final String TOTALS = "SELECT g, sum(n) AS n, count(*) FROM v GROUP BY g";
  private static final List<String> DEFINITIONS =
      List.of(
          "SELECT g, n FROM t",
          "SELECT g, 100 / (n + 1) AS n FROM plain WHERE at > now() - interval '300 ms'",
          "SELECT a.g, b.n FROM t a LEFT JOIN plain b ON b.id = a.n",
          "SELECT g, n FROM t ORDER BY n, id LIMIT 50",
          "SELECT g, max(n) OVER (PARTITION BY g) AS n FROM plain",
          """
          WITH RECURSIVE r AS (SELECT g, n FROM t WHERE id < 5
            UNION SELECT t.g, t.n FROM r JOIN t ON t.id = r.n) TABLE r""");

  private final AtomicBoolean isOver = new AtomicBoolean();

  @Test
  void everySnapshotIsExactAndASubscriberMissesNothing() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, g int, n int, at timestamptz DEFAULT now())",
        "CREATE VIEW plain AS TABLE t",
        "CREATE MATERIALIZED VIEW v AS " + DEFINITIONS.get(0),
        "CREATE INDEX ON v (g)",
        "CREATE MATERIALIZED VIEW totals AS " + TOTALS,
        "DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE totals WITH (progress)");
    List<CompletableFuture<Void>> others = List.of(repeat(1, this::write), repeat(2, this::read));
    Random random = new Random(Long.getLong("serai.seed", 0));
    try {
      for (int round = 1; round <= ROUNDS; round++) {
        run("CREATE OR REPLACE MATERIALIZED VIEW v AS " + DEFINITIONS.get(round % 6));
        run("CREATE OR REPLACE VIEW plain AS SELECT * FROM t WHERE g <> " + random.nextInt(9));
        long paused = idOf(random.nextBoolean() ? "v" : "totals");
        engine().maintainer().pauseView(paused);
        engine().maintainer().resumeView(paused);
        assertThat(rows("VERIFY v")).isEmpty();
      }
    } finally {
      isOver.set(true);
    }
    others.forEach(CompletableFuture::join);

    List<String> expected = rows("TABLE totals");
    assertThat(subscribersCopy()).containsExactlyInAnyOrderElementsOf(expected);
  }

  private void write(Session writer, Random random) {
    int from = random.nextInt(300);
    writer.execute(
        """
        DELETE FROM t WHERE id BETWEEN %d AND %d;
        INSERT INTO t SELECT i, i %% 9, (i * %d) %% 300 FROM generate_series(%1$d, %2$d, 2) i"""
            .formatted(from, from + random.nextInt(40), random.nextInt(99)));
  }

  private void read(Session reader, Random random) {
    String ofGroup = "SELECT * FROM (%s) q WHERE g = " + random.nextInt(9);
    try {
      reader.execute("BEGIN; SET LOCAL answer_from_views = " + random.nextBoolean());
      assertThat(rows(reader.execute(ofGroup.formatted("TABLE totals"))))
          .isEqualTo(rows(reader.execute(ofGroup.formatted(TOTALS))));
    } catch (SeraiException refused) {
      assertThat(refused).hasMessageContaining("is paused");
    }
    reader.execute("ROLLBACK");
  }

  private CompletableFuture<Void> repeat(long seed, BiConsumer<Session, Random> step) {
    return CompletableFuture.runAsync(
        () -> {
          Random random = new Random(seed);
          try (Session own = warehouse.session()) {
            while (!isOver.get()) {
              step.accept(own, random);
            }
          }
        },
        work -> new Thread(work).start());
  }

  private List<String> subscribersCopy() {
    Long now = run("SUBSCRIBE totals WITH (progress, snapshot off, follow off)").value(Long.class);
    Map<String, Long> copy = new HashMap<>();
    for (boolean isComplete = false; !isComplete; ) {
      for (Row row : run("FETCH 1000 c")) {
        long weight = row.get("weight", Long.class);
        copy.merge(row.get("g") + "|" + row.get("n") + "|" + row.get("count"), weight, Long::sum);
        isComplete |= weight == 0 && row.get("timestamp", Long.class) >= now;
      }
    }
    copy.values().removeIf(weight -> weight == 0);
    assertThat(copy.values()).containsOnly(1L);
    return new ArrayList<>(copy.keySet());
  }
}
