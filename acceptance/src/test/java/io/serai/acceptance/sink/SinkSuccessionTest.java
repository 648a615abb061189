package io.serai.acceptance.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Leader;
import io.serai.acceptance.sink.TargetDatabase.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A leader is frozen within a delivery, is replaced, and wakes. With {@code -Dserai.long=true} that
 * happens at each of the sink's checks in turn, from its start on.
 */
class SinkSuccessionTest {
  private static final boolean IS_LONG = Boolean.getBoolean("serai.long");

  @TempDir Path root;

  private interface Target {
    List<String> rows() throws IOException;
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB"})
  void aFrozenLeaderHoldsUpNoDeliveryToATable(Product product) throws IOException {
    TargetDatabase target = TargetDatabase.of(product);
    succeed(target.sink(), () -> target.rows("SELECT * FROM v"), false);
  }

  @Test
  void whereItsSessionCannotBeEndedNothingIsDoubled() throws IOException {
    TargetDatabase target = TargetDatabase.of(Product.H2);
    succeed(target.sink(), () -> target.rows("SELECT * FROM v"), true);
  }

  @Test
  void noFileIsLostOrComesTwice() throws IOException {
    Path out = root.resolve("out");
    String sink = " TYPE files WITH (path = '" + out + "', interval = 0)";
    succeed(sink, new DeliveredFiles(out)::consume, false);
  }

  private void succeed(String sink, Target target, boolean waitsForIt) throws IOException {
    Leader leader = new Leader(root.resolve("data"));
    try {
      leader.run(
          "CREATE TABLE t (n int)",
          "CREATE MATERIALIZED VIEW v AS TABLE t",
          "CREATE SINK s FROM v" + sink,
          "SYNC s");
      leader.freezeInDeliveryOf("INSERT INTO t VALUES (0), (0)");
      leader = replace(leader, target, waitsForIt);
      for (int nth = 1; IS_LONG; nth++) {
        leader.run("ALTER SINK s PAUSE", "INSERT INTO t VALUES (0), (0)");
        if (!leader.freezeAt("routes.", nth, "ALTER SINK s RESUME", "SYNC s")) {
          assertThat(nth).isGreaterThan(3);
          break;
        }
        leader = replace(leader, target, waitsForIt);
      }
    } finally {
      leader.close();
    }
  }

  /** The successor's delivery differs from the one that was under way. */
  private Leader replace(Leader frozen, Target target, boolean waitsForIt) throws IOException {
    Leader successor = new Leader(root.resolve("data"));
    try (frozen) {
      successor.run("UPDATE t SET n = n + 1");
      if (!waitsForIt) {
        assertInStep(successor, target);
      }
    }
    assertInStep(successor, target);
    successor.run("INSERT INTO t VALUES (100)");
    assertInStep(successor, target);
    return successor;
  }

  private static void assertInStep(Leader leader, Target target) throws IOException {
    leader.run("SYNC s");
    assertThat(target.rows()).isEqualTo(TargetDatabase.rows(leader.warehouse(), "TABLE v"));
  }
}
