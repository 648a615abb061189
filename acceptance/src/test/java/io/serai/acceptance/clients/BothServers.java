package io.serai.acceptance.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs a real client on a new database of PostgreSQL and on Serai, to compare what it prints. */
final class BothServers {
  private final SeraiProcess serai;
  private final String database = PostgresServer.shared().createDatabase("clients");

  BothServers(SeraiProcess serai) {
    this.serai = serai;
  }

  static String resource(String name) {
    try (InputStream in = BothServers.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String database() {
    return database;
  }

  /** Runs a script from the resources on both. */
  void assertSame(String name, String... command) {
    String script = resource(name);
    assertThat(onSerai(script, command).lines())
        .containsExactlyElementsOf(asSerai(onPostgres(script, command)).lines().toList());
  }

  /** What PostgreSQL has printed, with Serai's names for the user and the database. */
  String asSerai(String printed) {
    return printed
        .replace(database, Warehouse.DATABASE)
        .replace(PostgresServer.USER, SeraiProcess.USER);
  }

  /** Runs a command that reads its script from standard input, and its login from PG variables. */
  String onSerai(String script, String... command) {
    return run(serai.client("psql").command(command), script);
  }

  String onPostgres(String script, String... command) {
    ProcessBuilder client = PostgresServer.shared().client("psql", database).command(command);
    return run(client, script);
  }

  private static String run(ProcessBuilder client, String script) {
    try {
      Path input = Files.writeString(Files.createTempFile("serai", ".script"), script);
      try {
        return PostgresPrograms.run(client.redirectInput(input.toFile()));
      } finally {
        Files.delete(input);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
