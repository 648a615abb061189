package io.serai.acceptance.server;

import static io.serai.acceptance.SeraiProcess.command;
import static io.serai.acceptance.server.WireClient.CLOSED;
import static io.serai.acceptance.server.WireClient.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code serai start} begins and ends. */
class StartCommandTest {
  @Test
  void sigtermEndsEverySessionAndKillLosesNoCommit() throws Exception {
    try (SeraiProcess server = SeraiProcess.start(Map.of())) {
      Numbers.create(server, "numbers");
      server.execute(
          "CREATE TABLE entry (id integer, amount integer)",
          "CREATE MATERIALIZED VIEW books AS SELECT count(*) AS entries, sum(amount) FROM entry");
      try (WireClient open = WireClient.loggedIn(server);
          WireClient stalled = WireClient.loggedIn(server)) {
        open.send(message('Q', "BEGIN; INSERT INTO entry VALUES (0, 5)"));
        open.untilReady();
        stalled.send(message('Q', Numbers.endless("numbers")));
        stalled.until(reply -> reply.startsWith("D"));
        assertThat(server.stop()).isZero();
        assertThat(open.untilReady()).containsExactly("E FATAL 57P01", CLOSED);
      }
      assertThat(server.log()).endsWith("Serai has stopped\n").doesNotContain("ERROR", "WARN");

      server.start();
      AtomicInteger committed = new AtomicInteger();
      CompletableFuture<SQLException> writer =
          CompletableFuture.supplyAsync(() -> writeUntilFailure(server, committed));
      await().atMost(Duration.ofMinutes(1)).until(() -> committed.get() > 50);
      server.kill();
      assertThat(writer.join().getSQLState()).startsWith("08");

      server.start();
      int pairs = committed.get();
      assertThat(server.query("SELECT * FROM books").get(0))
          .isIn(2 * pairs + "|0", 2 * (pairs + 1) + "|0");
      assertThat(server.query("VERIFY books")).isEmpty();
    }
  }

  @Test
  void aSingleNodeLoadsNothingOfHazelcast(@TempDir Path folder) throws IOException {
    Path classes = folder.resolve("classes.log");
    try (SeraiProcess server =
        SeraiProcess.start(Map.of("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=" + classes))) {
      server.execute(
          "CREATE TABLE t (n integer)", "CREATE MATERIALIZED VIEW v AS SELECT sum(n) FROM t");
      assertThat(server.query("SHOW MEMBERS").get(0))
          .startsWith("null|127.0.0.1:" + server.port() + "|leader|");
      assertThat(server.stop()).isZero();
    }
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("io.serai.server.cli.Server "))
        .noneMatch(line -> line.contains("com.hazelcast"));
  }

  @Test
  void generatesAPasswordThatOnlyTheOwnerCanRead() throws IOException {
    try (SeraiProcess server = SeraiProcess.start(Map.of("SERAI_ADMIN_PASSWORD", ""))) {
      Path file = server.data().resolve("admin-password");
      String password = Files.readString(file).strip();
      assertThat(Files.getPosixFilePermissions(file))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      server.restart();
      assertThat(server.log()).contains(file.toString()).doesNotContain(password);
      ProcessBuilder sql =
          command("sql", "-p" + server.port(), "--data=" + server.data(), "-c", "SELECT 42");
      sql.environment().remove("SERAI_ADMIN_PASSWORD");
      assertThat(Outcome.of(sql).out()).contains("42");
    }
  }

  @Test
  void refusesAFolderOrAPortThatIsInUse(@TempDir Path folder) throws IOException {
    SeraiProcess first = SeraiProcess.shared();
    Outcome sameFolder =
        Outcome.of(command("start", "--data=" + first.data(), "--sql-port=0", "--http-port=0"));
    assertThat(sameFolder.exitCode()).isEqualTo(1);
    assertThat(sameFolder.err())
        .contains(first.data().toString(), "in use")
        .doesNotContain("\tat ");
    Outcome samePort =
        Outcome.of(
            command("start", "--data=" + folder, "--sql-port=" + first.port(), "--http-port=0"));
    assertThat(samePort.exitCode()).isEqualTo(1);
    assertThat(samePort.err())
        .contains("cannot listen for SQL on 127.0.0.1:" + first.port(), "--sql-port")
        .doesNotContain("\tat ");
    assertThat(first.query("SELECT 1")).containsExactly("1");
  }

  @Test
  void refusesAPortThatCannotExist(@TempDir Path folder) throws IOException {
    Outcome start = Outcome.of(command("start", "--data=" + folder, "--sql-port=65536"));
    assertThat(start.exitCode()).isEqualTo(2);
    assertThat(start.err()).contains("'65536' is not a port");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"12, is not a size", "100MB, at least 256MB", "512MB, less than this JVM's heap"})
  void refusesMemoryThatItCannotKeepTo(String size, String cause, @TempDir Path folder)
      throws IOException {
    Outcome start = Outcome.of(command("start", "--data=" + folder, "--memory=" + size));

    assertThat(start.exitCode()).isEqualTo(2);
    assertThat(start.err()).contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--cluster-port=5701 | both --cluster-port and --members",
        "--cluster-port=5701 --members=127.0.0.1 | is not HOST:PORT",
        "--cluster-port=5701 --members=127.0.0.1:5701 --listen=0.0.0.0 | add --trusted-network"
      })
  void refusesAClusterThatIsHalfDescribedOrOpenByAccident(
      String options, String cause, @TempDir Path folder) throws IOException {
    ProcessBuilder command = command("start", "--data=" + folder);
    command.command().addAll(List.of(options.split(" ")));
    Outcome start = Outcome.of(command);

    assertThat(start.exitCode()).isEqualTo(2);
    assertThat(start.err()).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }

  /** Each transaction enters an amount and its opposite. */
  private static SQLException writeUntilFailure(SeraiProcess server, AtomicInteger committed) {
    try (Connection connection = server.connect();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO entry VALUES (?, ?)")) {
      connection.setAutoCommit(false);
      while (true) {
        for (int amount : new int[] {7, -7}) {
          insert.setInt(1, committed.get());
          insert.setInt(2, amount);
          insert.executeUpdate();
        }
        connection.commit();
        committed.incrementAndGet();
      }
    } catch (SQLException lost) {
      return lost;
    }
  }
}
