package io.serai.acceptance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Leader;
import io.serai.acceptance.MariaDbServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A frozen leader's sessions may hold locks at a source, so its successor ends them. */
class MysqlSuccessionTest {
  private final MariaDbServer server = MariaDbServer.shared();
  private final String database = server.createDatabase("succession");
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "jdbc"})
  void aUserWhoMayOnlyReadEndsThem(String type) {
    server.execute(
        database,
        "CREATE TABLE t (id int PRIMARY KEY)",
        "CREATE USER %s IDENTIFIED BY 'bells'".formatted(database),
        "GRANT SELECT ON %1$s.* TO %1$s".formatted(database),
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + database);
    try (Leader old = new Leader(folder)) {
      old.run(
          "CREATE SOURCE s TYPE %s WITH (url = '%s', username = '%s', password = 'bells')"
              .formatted(type, server.url(database), database),
          "SYNC s");
      old.freeze();
      List<String> before = sessions();
      assertThat(before).isNotEmpty();
      server.execute(database, "INSERT INTO t VALUES (1)");
      try (Leader successor = new Leader(folder)) {
        successor.run("SYNC s");
        List<String> after = sessions();
        assertThat(after).isNotEmpty().doesNotContainAnyElementsOf(before);
        old.close();
        server.execute(database, "INSERT INTO t VALUES (2)");
        successor.run("SYNC s");
        assertThat(successor.warehouse().execute("TABLE s.t").rows()).hasSize(2);
        assertThat(sessions()).containsAnyElementsOf(after);
      }
    }
  }

  private List<String> sessions() {
    return server.query(
        database,
        "SELECT id FROM information_schema.processlist WHERE command <> 'Binlog Dump' AND user = '%s'"
            .formatted(database));
  }
}
