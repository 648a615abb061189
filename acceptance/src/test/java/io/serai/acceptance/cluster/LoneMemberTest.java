package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.Cluster;
import io.serai.acceptance.Cluster.Place;
import io.serai.acceptance.SeraiProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A cluster of one, on a folder that a single node has made. */
@Lengthy
class LoneMemberTest {
  @Test
  void itReportsADamagedFolderAndLeadsOnceThatIsMended() throws Exception {
    try (Cluster cluster = new Cluster(List.of(Place.onLoopback(0, SeraiProcess::command)))) {
      try (SeraiProcess single = SeraiProcess.startOn(cluster.data())) {
        single.execute(
            "CREATE TABLE t (n integer)",
            "CREATE MATERIALIZED VIEW v AS SELECT n % 2, sum(n) FROM t GROUP BY 1",
            "INSERT INTO t VALUES (1), (3)",
            "CHECKPOINT");
        assertThat(single.stop()).isZero();
      }
      Path checkpoint = cluster.data().resolve("checkpoint");
      byte[] whole = Files.readAllBytes(checkpoint);
      Files.write(checkpoint, new byte[whole.length]);

      SeraiProcess member = cluster.members().get(0);
      member.begin();
      member.awaitPorts();
      await().atMost(Load.PATIENCE).until(() -> member.log().contains("will not try for 4 s"));
      assertThat(member.log()).contains(checkpoint.toString()).doesNotContain("\tat ");
      assertThat(ClusterTest.get(member, "/health").statusCode()).isEqualTo(503);

      Files.write(checkpoint, whole);
      member.awaitReady();
      member.execute("INSERT INTO t VALUES (5)");
      assertThat(member.query("TABLE v")).containsExactly("1|9");
    }
  }
}
