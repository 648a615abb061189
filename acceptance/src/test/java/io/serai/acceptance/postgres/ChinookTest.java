package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The main job on the Chinook sample database, through psql. This is an extra test: it needs the
 * folder named by {@code -Dserai.data}, which is not part of the project.
 */
class ChinookTest {
  private static final Path SCRIPT =
      Path.of(System.getProperty("serai.data", "../../shared/data"))
          .resolve("chinook/Chinook_PostgreSQL.sql");

  private static final String SALES =
      """
      SELECT c.country, g.name AS genre, count(*) AS lines, sum(l.unit_price * l.quantity) AS revenue,
             min(i.invoice_date) AS first_sale, max(t.name) AS last_track
      FROM @invoice_line l JOIN @invoice i USING (invoice_id) JOIN @customer c USING (customer_id)
      JOIN @track t USING (track_id) JOIN @genre g USING (genre_id)
      GROUP BY c.country, g.name HAVING count(*) > 1
      """;

  @TestFactory
  Stream<DynamicTest> extra() {
    if (!Files.exists(SCRIPT)) {
      System.err.println("The extra test on Chinook does not run: " + SCRIPT + " is absent.");
      return Stream.of();
    }
    return Stream.of(
        DynamicTest.dynamicTest("a view and a vault follow the shop", this::followTheShop));
  }

  private void followTheShop() throws SQLException {
    PostgresServer postgres = PostgresServer.shared();
    PostgresPrograms.run(
        postgres.client("psql", "postgres", "-Xq", "--set=ON_ERROR_STOP=1", "--file=" + SCRIPT));
    SeraiProcess serai = SeraiProcess.shared();
    try (Mirroring m = new Mirroring(postgres, "chinook")) {
      serai.psql(
          "-c",
          "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = 'postgres')"
              .formatted(m.name, postgres.url("chinook")),
          "-c",
          "CREATE MATERIALIZED VIEW chinook_sales AS " + SALES.replace("@", m.name + "."),
          "-c",
          "CREATE VAULT %1$s_dv FROM %1$s".formatted(m.name));
      String[] tables =
          m.atSource("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
              .toArray(String[]::new);
      m.assertMirrored(tables);
      for (String change :
          new String[] {
            "UPDATE customer SET country = 'Éire' WHERE country = 'Ireland'",
            "UPDATE track SET genre_id = NULL WHERE track_id % 7 = 0",
            "DELETE FROM invoice_line WHERE invoice_id % 5 = 0",
            "INSERT INTO invoice_line SELECT 9000 + n, n, n, 1.99, 3 FROM generate_series(1, 200) n"
          }) {
        m.write(change);
        String order = " ORDER BY country, genre";
        assertThat(
                serai
                    .psql("-q", "-c", "SYNC " + m.name, "-c", "TABLE chinook_sales" + order)
                    .lines())
            .isNotEmpty()
            .containsExactlyElementsOf(m.atSource(SALES.replace("@", "") + order));
      }
      VaultModelTest.assertCurrent(m, tables);
      assertThat(m.query("SELECT count(*) FROM @_dv.link_playlist_track"))
          .isEqualTo(m.atSource("SELECT count(*) FROM playlist_track"));
      assertThat(m.query("SELECT track_id, genre_id FROM @_dv.current_track_genre"))
          .containsExactlyInAnyOrderElementsOf(
              m.atSource("SELECT track_id, genre_id FROM track WHERE genre_id IS NOT NULL"));
      m.serai("DROP VAULT @_dv");
    }
  }
}
