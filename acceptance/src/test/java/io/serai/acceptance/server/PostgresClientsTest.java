package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** psql and pgbench. */
class PostgresClientsTest {
  private final SeraiProcess server = SeraiProcess.shared();

  @Test
  void psqlRunsAScriptAndPointsAtItsError() throws IOException {
    String script =
        """
        CREATE TABLE psql_sale (region text, amount numeric);
        CREATE MATERIALIZED VIEW psql_total AS SELECT region, sum(amount) FROM psql_sale GROUP BY 1;
        INSERT INTO psql_sale VALUES ('północ', 40), ('północ', 2.5);
        SELECT nope FROM psql_total;
        SELECT * FROM psql_total;
        """;
    Outcome psql = Outcome.of(server.client("psql", "-XA"), script);
    assertThat(psql.out()).endsWith("INSERT 0 2\nregion|sum\npółnoc|42.5\n(1 row)\n");
    assertThat(psql.err())
        .startsWith(
            """
            ERROR:  column "nope" does not exist
            LINE 1: SELECT nope FROM psql_total;
                           ^
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"simple", "extended", "prepared"})
  void pgbenchMovesMoneyAndLosesNone(String mode) throws IOException {
    server.execute(
        """
        CREATE SCHEMA %1$s; SET search_path = %1$s;
        CREATE TABLE account (id integer PRIMARY KEY, balance bigint);
        INSERT INTO account VALUES (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0);
        CREATE TABLE history (amount bigint);
        CREATE MATERIALIZED VIEW moved AS SELECT count(*), sum(amount) FROM history"""
            .formatted("bench_" + mode));
    String transfer =
        """
        \\set id random(0, 7)
        \\set amount random(1, 100)
        BEGIN;
        UPDATE account SET balance = balance + :amount WHERE id = :id;
        INSERT INTO history VALUES (:amount);
        SELECT balance FROM account WHERE id = :id;
        END;
        """;
    ProcessBuilder pgbench =
        server.client("pgbench", "-n", "-M", mode, "-c3", "-t20", "--max-tries=1000", "-f", "-");
    pgbench.environment().put("PGOPTIONS", "-c search_path=bench_" + mode);
    Outcome run = Outcome.of(pgbench, transfer);
    assertThat(run.out()).as(run.err()).contains("actually processed: 60/60");
    assertThat(server.query("SELECT * FROM bench_" + mode + ".moved"))
        .isEqualTo(server.query("SELECT 60, sum(balance) FROM bench_" + mode + ".account"));
  }
}
