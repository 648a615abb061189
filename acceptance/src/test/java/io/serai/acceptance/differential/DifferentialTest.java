package io.serai.acceptance.differential;

import com.google.common.collect.Lists;
import io.serai.acceptance.Scripts;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Twins.Match;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares every view with PostgreSQL after every one of many random transactions. {@code
 * -Dserai.seed=N} starts from another seed, and {@code -Dserai.long=true} runs many more. {@code
 * -Dserai.tables=NOTHING,MIXED} chooses where the tables that are not copied are.
 */
class DifferentialTest {
  private static final long FIRST_SEED = Long.getLong("serai.seed", 1);
  private static final boolean LONG = Boolean.getBoolean("serai.long");
  private static final int SEEDS = LONG ? 40 : 2;
  private static final int COMMITS = LONG ? 40 : 14;

  static Stream<Arguments> runs() {
    return LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
        .mapToObj(seed -> Arguments.of(seed, Tables.forSeed(seed)));
  }

  static Stream<Arguments> runsThatKeepLess() {
    List<Tables> all =
        Tables.chosen(Tables.AUXILIARY, Tables.NOTHING, Tables.MIXED, Tables.MIXED_OTHERWISE);
    return LongStream.range(FIRST_SEED, FIRST_SEED + (LONG ? SEEDS : all.size()))
        .mapToObj(seed -> Arguments.of(seed, all.get(Math.floorMod(seed, all.size()))));
  }

  /**
   * A view is made over empty tables, and halfway, when it has statistics and a fill. In a short
   * run, two seeds share those two times.
   */
  @ParameterizedTest(name = "seed {0}, {1}")
  @MethodSource("runs")
  void fixedViewsAgree(long seed, Tables tables) throws SQLException {
    RandomChanges changes = new RandomChanges(new Dice(seed));
    try (Twins twins = twins(SeraiProcess.shared(), tables)) {
      for (int half = 0; half < 2; half++) {
        long turn = seed + half;
        createViews(twins, half, view -> LONG || (view + turn) % 2 == 0);
        commitAndCompare(twins, changes, COMMITS / 2);
      }
      twins.assertQueriesAgree("at the end");
    }
  }

  /** Each seed takes its own share of the views, and half of those are filled under writes. */
  @ParameterizedTest(name = "seed {0}, {1}")
  @MethodSource("runsThatKeepLess")
  void fixedViewsAgreeWithLessKept(long seed, Tables tables) throws SQLException {
    Dice dice = new Dice(seed);
    RandomChanges changes = new RandomChanges(dice);
    int shares = LONG ? 8 : 24;
    int commits = LONG ? 20 : 4;
    int quietPoints = LONG ? 10 : 2;
    try (Twins twins = twins(SeraiProcess.shared(), tables)) {
      createViews(twins, 0, view -> (view + seed) % shares == 0);
      twins.commit(changes.firstRows());
      commitAndCompare(twins, changes, commits);
      long comparisons = (long) commits * twins.viewCount();
      createViews(twins, 1, view -> (view + seed) % shares == shares / 2);
      for (int point = 0; point < quietPoints; point++) {
        twins.commitTogether(
            Lists.partition(Table.ALL, 1 + point % 2).stream()
                .map(own -> dice.several(10, 20, new RandomChanges(dice, own)::transaction))
                .toList());
        twins.assertViewsAgree("at quiet point " + point);
        comparisons += twins.viewCount();
      }
      twins.assertQueriesAgree("at the end");
      System.out.printf("Seed %d, %s: %d comparisons of views%n", seed, tables, comparisons);
    }
  }

  static Twins twins(SeraiProcess server, Tables tables) throws SQLException {
    return new Twins(server, tables, Table.ALL.stream().map(Table::create).toList());
  }

  /** The first set has all the views that have a name, since others read them. */
  static void createViews(Twins twins, int set, IntPredicate chosen) throws SQLException {
    String script = Scripts.read(DifferentialTest.class, "views");
    List<String> queries =
        Arrays.stream(script.replaceAll("--.*", "").split(";"))
            .filter(it -> !it.isBlank())
            .toList();
    for (int i = 0; i < queries.size(); i++) {
      String[] named = queries.get(i).strip().split("(?<=^\\w{1,40}):", 2);
      if (named.length == 2 && set == 0) {
        twins.createView(named[0], named[1], Match.EXACT);
      } else if (chosen.test(i)) {
        twins.createView("v" + set + "_" + i, named[named.length - 1], Match.EXACT);
      }
    }
  }

  static void commitAndCompare(Twins twins, RandomChanges changes, int commits)
      throws SQLException {
    for (int commit = 0; commit < commits; commit++) {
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
