package io.serai.acceptance.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.sql.LogicScript.Check;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs sqllogictest's select files, with each query as a materialized view that is made before the
 * rows arrive. It takes every 100th query, or with {@code -Dserai.long=true} all. {@code
 * -Dserai.stride=N -Dserai.seed=I} takes every Nth from the Ith on.
 */
class SqlLogicTest {
  private static final int STRIDE =
      Integer.getInteger("serai.stride", Boolean.getBoolean("serai.long") ? 1 : 100);
  private static final int FIRST = Integer.getInteger("serai.seed", 0) % STRIDE;
  private static final int VIEWS_AT_ONCE = 100;
  private static final int COMMITS = 3;

  @ParameterizedTest
  @CsvSource({"select1, 1000", "select2, 1000", "select3, 3320", "select4, 2832", "select5, 732"})
  void viewsGiveTheExpectedAnswers(String name, int queries) throws IOException, SQLException {
    LogicScript script = LogicScript.read(name);
    assertThat(script.checks()).hasSize(queries);
    List<Check> checks = new ArrayList<>();
    for (int i = FIRST; i < script.checks().size(); i += STRIDE) {
      checks.add(script.checks().get(i));
    }
    assertThat(checks).isNotEmpty();
    try (Connection serai = SeraiProcess.shared().connect()) {
      for (List<Check> batch : Lists.partition(checks, VIEWS_AT_ONCE)) {
        Answer.of(serai, "CREATE SCHEMA %1$s; SET search_path = %1$s".formatted(name));
        try {
          check(serai, script, batch);
        } finally {
          Answer.of(serai, "DROP SCHEMA " + name + " CASCADE");
        }
      }
    }
  }

  private static void check(Connection serai, LogicScript script, List<Check> checks)
      throws SQLException {
    Answer.of(serai, String.join("; ", script.definitions()));
    for (int i = 0; i < checks.size(); i++) {
      String columns =
          IntStream.range(0, checks.get(i).columns())
              .mapToObj(column -> "c" + column)
              .collect(Collectors.joining(", "));
      Answer.of(
          serai,
          "CREATE MATERIALIZED VIEW v%d (%s) AS %s".formatted(i, columns, checks.get(i).sql()));
    }
    // Each commit brings rows to every table.
    for (int commit = 0; commit < COMMITS; commit++) {
      List<String> inserts = new ArrayList<>();
      for (int i = commit; i < script.inserts().size(); i += COMMITS) {
        inserts.add(script.inserts().get(i));
      }
      Answer.of(serai, "BEGIN; " + String.join("; ", inserts) + "; COMMIT");
    }
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      assertThat(check.run(serai, "SELECT * FROM v" + i + " " + check.order()))
          .as(check.sql())
          .isEqualTo(check.expected());
    }
  }
}
