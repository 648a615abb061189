package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.postgres.HeldSourceType.Hold;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The anomalies of Zhuge, Garcia-Molina, Hammer and Widom (1995): a second update commits between a
 * maintenance query and its answer. The tables are r1 (w, x) and r2 (x, y).
 */
class AnomaliesTest {
  private static final String JOIN = "SELECT w, y FROM one.r1 JOIN one.r2 USING (x)";
  private static final String ACROSS = "SELECT w, y FROM one.r1 JOIN two.r2 USING (x)";

  private static Warehouse warehouse;
  private static String one;
  private static String two;

  enum Anomaly {
    INSERT_INSERT(
        JOIN,
        "INSERT INTO r2 VALUES (7, 8)",
        "INSERT INTO r1 VALUES (4, 7)",
        "[[1, 3], [4, 8]]",
        "[[1, 3], [4, 8], [4, 8]]"),
    DELETE_DELETE(JOIN, "DELETE FROM r2 WHERE x = 2", "DELETE FROM r1", "[]", "[[1, 3]]"),
    UPDATE_OF_THE_JOIN_KEY(
        JOIN,
        "UPDATE r2 SET x = 7 WHERE x = 2",
        "UPDATE r1 SET x = 7",
        "[[1, 3]]",
        "[[1, 3], [1, 3], [1, 3]]"),
    INSERTS_IN_TWO_DATABASES(
        ACROSS,
        "INSERT INTO r2 VALUES (7, 8)",
        "INSERT INTO r1 VALUES (4, 7)",
        "[[1, 3], [4, 8]]",
        "[[1, 3], [4, 8], [4, 8]]"),
    DELETES_IN_TWO_DATABASES(
        ACROSS, "DELETE FROM r2 WHERE x = 2", "DELETE FROM r1", "[]", "[[1, 3]]"),
    AGGREGATE(
        "SELECT count(*), sum(w * y) FROM one.r1 JOIN one.r2 USING (x)",
        "INSERT INTO r2 VALUES (7, 10)",
        "INSERT INTO r1 VALUES (4, 7)",
        "[[2, 43]]",
        "[[3, 83]]");

    private final String view;
    private final String first;
    private final String second;
    private final String right;
    private final String wrong;

    /** The first update is of r2, and the second of r1. */
    Anomaly(String view, String first, String second, String right, String wrong) {
      this.view = view;
      this.first = first;
      this.second = second;
      this.right = right;
      this.wrong = wrong;
    }
  }

  @BeforeAll
  static void attach(@TempDir Path folder) {
    warehouse = Warehouse.open(folder);
    one = attach("one", PostgresServer.shared());
    two = attach("two", PostgresServer.second());
  }

  private static String attach(String source, PostgresServer server) {
    String database = server.createDatabase("anomalies");
    server.execute(database, "CREATE TABLE r1 (w int, x int); CREATE TABLE r2 (x int, y int)");
    warehouse.execute(
        "CREATE SOURCE %s TYPE held WITH (url = '%s', username = '%s', keep = 'nothing')"
            .formatted(source, server.url(database), PostgresServer.USER));
    return database;
  }

  @AfterAll
  static void detach() {
    warehouse.execute("DROP SOURCE one CASCADE");
    warehouse.execute("DROP SOURCE two CASCADE");
    warehouse.close();
  }

  @ParameterizedTest
  @EnumSource
  void theViewIsWrongWithoutCompensationAndRightWithIt(Anomaly anomaly) {
    assertThat(viewAfter(anomaly, false)).as("without compensation").isEqualTo(anomaly.wrong);
    assertThat(viewAfter(anomaly, true)).as("with compensation").isEqualTo(anomaly.right);
  }

  private static String viewAfter(Anomaly anomaly, boolean compensated) {
    String rows =
        "DELETE FROM r1; DELETE FROM r2; INSERT INTO r1 VALUES (1, 2); INSERT INTO r2 VALUES (2, 3)";
    warehouse.execute("DROP MATERIALIZED VIEW IF EXISTS v");
    PostgresServer.shared().execute(one, rows);
    PostgresServer.second().execute(two, rows);
    warehouse.execute("CREATE MATERIALIZED VIEW v AS " + anomaly.view);
    read();
    try (Hold hold = new Hold("one", compensated)) {
      if (anomaly.view.equals(ACROSS)) {
        PostgresServer.second().execute(two, anomaly.first);
      } else {
        PostgresServer.shared().execute(one, anomaly.first);
      }
      hold.awaitQuestion();
      PostgresServer.shared().execute(one, anomaly.second);
    }
    return read();
  }

  private static String read() {
    warehouse.execute("SYNC");
    List<String> rows = new ArrayList<>();
    warehouse.execute("TABLE v ORDER BY 1, 2").forEach(row -> rows.add(row.toString()));
    return rows.toString();
  }
}
