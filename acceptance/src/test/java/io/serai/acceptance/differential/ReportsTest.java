package io.serai.acceptance.differential;

import io.serai.acceptance.Scripts;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whole reports that mix many features: cohorts, funnels, sessions, date spines and the like. */
class ReportsTest {
  @Test
  void reportsAgreeAfterEachChange() throws SQLException {
    try (Twins twins = new Twins(Twins.Tables.LOCAL, statements("tables"))) {
      List<String> queries = statements("queries");
      for (int i = 0; i < queries.size(); i++) {
        twins.createView("report" + i, queries.get(i), Twins.Match.BY_VALUE);
      }
      for (String change : statements("changes")) {
        twins.commit(List.of(change));
        twins.assertViewsAgree("after " + change);
      }
    }
  }

  private static List<String> statements(String file) {
    return List.of(Scripts.read(ReportsTest.class, "reports/" + file + ".sql").split(";\n"));
  }
}
