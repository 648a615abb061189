package io.serai.acceptance.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** An auxiliary view that can be had from another is not read from the source. */
class DonorTest {
  private final PostgresServer postgres = PostgresServer.shared();
  private final SeraiProcess serai = SeraiProcess.shared();
  private final String name = postgres.createDatabase("donor");

  @Test
  void changesOfShapeAndNarrowerViewsAskNothing() throws SQLException {
    postgres.execute(
        name,
        "ALTER DATABASE " + name + " SET log_statement = 'all'",
        "CREATE TYPE mood AS ENUM ('sad', 'glad')",
        "CREATE TABLE %s (id int PRIMARY KEY, mood mood, note varchar(9), n int)".formatted(name),
        "INSERT INTO %s SELECT g, 'sad', 'n' || g, g %% 7 FROM generate_series(1, 99) g"
            .formatted(name));
    serai.execute(
        "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = '%s', keep = 'auxiliary')"
            .formatted(name, postgres.url(name), PostgresServer.USER));
    String rows = "SELECT * FROM %s WHERE n > 1";
    String totals = "SELECT mood, sum(id) FROM %s WHERE n > 1 AND id > 5 GROUP BY mood";
    create("rows", rows);
    assertExact("rows", rows);
    long reads = reads();
    assertThat(reads).isPositive();

    create("totals", totals);
    for (String change :
        new String[] {
          "ALTER TABLE %s ADD legs int DEFAULT 4, ADD tail text",
          "ALTER TABLE %s ALTER note TYPE varchar(30)",
          "ALTER TYPE mood ADD VALUE 'calm' BEFORE 'glad'",
          "UPDATE %s SET mood = 'calm', note = 'longer than before' WHERE id > 90",
          "ALTER TABLE %1$s DROP note; DELETE FROM %1$s WHERE id < 20"
        }) {
      postgres.execute(
          name, change.formatted(name), "UPDATE %s SET n = n + 1 WHERE id < 50".formatted(name));
      assertExact("rows", rows);
      assertExact("totals", totals);
      assertThat(reads()).as(change).isEqualTo(reads);
    }
    serai.execute("DROP SOURCE " + name + " CASCADE");
  }

  private void create(String view, String query) {
    serai.execute(
        "CREATE MATERIALIZED VIEW %s_%s AS %s"
            .formatted(name, view, query.formatted(name + "." + name)));
  }

  private long reads() {
    return postgres
        .log()
        .lines()
        .filter(it -> it.contains("serai maintenance") && it.contains(name))
        .count();
  }

  private void assertExact(String view, String query) throws SQLException {
    serai.execute("SYNC " + name);
    try (Connection source = postgres.connect(name)) {
      assertThat(serai.query("TABLE " + name + "_" + view))
          .containsExactlyInAnyOrderElementsOf(SeraiProcess.query(source, query.formatted(name)));
    }
  }
}
