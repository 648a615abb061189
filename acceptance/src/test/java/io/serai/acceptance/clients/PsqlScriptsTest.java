package io.serai.acceptance.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.SeraiProcess;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** psql prints the same for a script on Serai as on PostgreSQL. */
class PsqlScriptsTest {
  @ParameterizedTest
  @ValueSource(strings = {"copy", "cursors", "prepare"})
  void printsWhatPostgresMakesItPrint(String name) {
    String script =
        "CREATE SCHEMA script_%1$s; SET search_path = script_%1$s;\n".formatted(name)
            + BothServers.resource(name + ".sql");
    String[] psql = {PostgresPrograms.find("psql"), "-XAe"};
    BothServers servers = new BothServers(SeraiProcess.shared());

    assertThat(servers.onSerai(script, psql).lines())
        .containsExactlyElementsOf(servers.onPostgres(script, psql).lines().toList());
  }
}
