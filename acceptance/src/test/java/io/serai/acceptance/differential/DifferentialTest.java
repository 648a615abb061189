package io.serai.acceptance.differential;

import io.serai.acceptance.Scripts;
import io.serai.acceptance.differential.Twins.Match;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares every view with PostgreSQL after every one of many random transactions. {@code
 * -Dserai.seed=N} starts from another seed, and {@code -Dserai.long=true} runs many more.
 */
class DifferentialTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final int SEEDS = Boolean.getBoolean("serai.long") ? 40 : 2;
  private static final int COMMITS = 40;

  static Stream<Arguments> runs() {
    return LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
        .mapToObj(seed -> Arguments.of(seed, Tables.forSeed(seed)));
  }

  /** Each view is made twice: over empty tables, and halfway, when it has statistics and a fill. */
  @ParameterizedTest(name = "seed {0}, {1}")
  @MethodSource("runs")
  void fixedViewsAgree(long seed, Tables tables) throws SQLException {
    String script = Scripts.read(getClass(), "views");
    List<String> queries =
        Arrays.stream(script.replaceAll("--.*", "").split(";"))
            .filter(it -> !it.isBlank())
            .toList();
    run(
        seed,
        tables,
        (twins, commit) -> {
          for (int i = 0; commit % (COMMITS / 2) == 0 && i < queries.size(); i++) {
            String[] named = queries.get(i).strip().split("(?<=^\\w{1,40}):", 2);
            String name = named.length == 2 && commit == 0 ? named[0] : "v" + commit + "_" + i;
            twins.createView(name, named[named.length - 1], Match.EXACT);
          }
        });
  }

  private interface ViewMaker {
    void beforeCommit(Twins twins, int commit) throws SQLException;
  }

  private static void run(long seed, Tables tables, ViewMaker views) throws SQLException {
    RandomChanges changes = new RandomChanges(new Dice(seed));
    try (Twins twins = new Twins(tables, Table.ALL.stream().map(Table::create).toList())) {
      for (int commit = 0; commit < COMMITS; commit++) {
        views.beforeCommit(twins, commit);
        List<String> transaction = changes.transaction();
        twins.commit(transaction);
        String when = "after commit " + commit + " " + transaction;
        twins.assertViewsAgree(when);
        if (commit % 10 == 9) {
          twins.assertQueriesAgree(when);
        }
      }
    }
  }
}
