package io.serai.maintenance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A bag of rows under random changes, which by turns make it grow and empty it. */
public final class RandomTable {
  private static final int STEPS_PER_TURN = 25;

  private final Random random;
  private final Function<Random, String> newRow;
  private final List<String> rows = new ArrayList<>();
  private int steps;

  public RandomTable(Random random, Function<Random, String> newRow) {
    this.random = random;
    this.newRow = newRow;
  }

  public static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public Bag rows() {
    return Bag.of(rows.toArray(String[]::new));
  }

  public Bag change(int maxRows) {
    double removals = steps++ / STEPS_PER_TURN % 2 == 0 ? 0.3 : 0.8;
    Bag change = new Bag();
    for (int i = random.nextInt(maxRows + 1); i > 0; i--) {
      if (!rows.isEmpty() && random.nextDouble() < removals) {
        change.add(rows.remove(random.nextInt(rows.size())), -1);
      } else {
        rows.add(newRow.apply(random));
        change.add(rows.get(rows.size() - 1), 1);
      }
    }
    return change;
  }
}
