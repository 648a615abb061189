package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random transactions, compared after every step with a list of rows. */
class RandomWritesTest extends WarehouseFixture {
  private final Random random = new Random(7);
  private List<int[]> model = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {"int", "int PRIMARY KEY", "numeric PRIMARY KEY", "numeric(9) PRIMARY KEY"})
  void aTransactionSeesItsOwnWritesAndCommitsExactlyThem(String column) {
    boolean keyed = column.endsWith("KEY");
    run(
        "CREATE TABLE t (k " + column + ", v int)",
        "CREATE MATERIALIZED VIEW copy AS SELECT * FROM t");
    for (int round = 0; round < 30; round++) {
      List<int[]> committed = model.stream().map(int[]::clone).collect(Collectors.toList());
      run("BEGIN");
      for (int step = random.nextInt(20); step > 0; step--) {
        change(keyed);
        int key = random.nextInt(40);
        assertThat(rows("SELECT * FROM t"))
            .containsExactlyInAnyOrderElementsOf(expected(row -> true));
        assertThat(rows("SELECT * FROM t WHERE k = " + key))
            .containsExactlyInAnyOrderElementsOf(expected(row -> row[0] == key));
      }
      boolean commit = random.nextInt(4) > 0;
      run(commit ? "COMMIT" : "ROLLBACK");
      model = commit ? model : committed;
      if (round % 10 == 9) {
        run("CHECKPOINT");
      }
      assertThat(rows("SELECT * FROM copy"))
          .containsExactlyInAnyOrderElementsOf(expected(row -> true));
    }
  }

  private void change(boolean keyed) {
    int key = random.nextInt(40);
    int value = random.nextInt(3);
    int choice = random.nextInt(50);
    if (choice < 25) {
      for (int k = key; k < key + 5; k++) {
        if (!keyed || !holds(k)) {
          session.execute("INSERT INTO t VALUES ($1, $2)", k, value);
          model.add(new int[] {k, value});
        }
      }
    } else if (choice < 35) {
      session.execute("UPDATE t SET v = $1 WHERE k BETWEEN $2 AND $2 + 9", value, key);
      model.stream()
          .filter(row -> row[0] >= key && row[0] <= key + 9)
          .forEach(row -> row[1] = value);
    } else if (choice < 39) {
      run("UPDATE t SET k = 44 - k");
      model.forEach(row -> row[0] = 44 - row[0]);
    } else if (choice < 49) {
      session.execute("DELETE FROM t WHERE k > $1 AND v = $2", key, value);
      model.removeIf(row -> row[0] > key && row[1] == value);
    } else {
      run("TRUNCATE t");
      model.clear();
    }
  }

  private boolean holds(int key) {
    return model.stream().anyMatch(row -> row[0] == key);
  }

  private List<String> expected(Predicate<int[]> condition) {
    return model.stream().filter(condition).map(row -> row[0] + "|" + row[1]).toList();
  }
}
