package io.serai.acceptance.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import io.serai.acceptance.SeraiProcess;
import io.serai.server.shell.Shell;
import io.serai.server.shell.SqlClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serai sql}, {@code serai status} and {@code serai demo}. */
class ClientCommandsTest {
  private final SeraiProcess server = SeraiProcess.shared();

  @Test
  void printsTablesAndTagsInUtc() throws IOException {
    String select = "SELECT 42 AS answer, timestamptz '2024-01-01' AS at, '{?}' AS text";
    assertThat(Outcome.of(client("sql", "-c", "BEGIN; " + select, "-c", "COMMIT")))
        .isEqualTo(
            new Outcome(
                0,
                """
                BEGIN
                 answer | at                     | text
                --------+------------------------+------
                     42 | 2024-01-01 00:00:00+00 | {?}
                (1 row)

                COMMIT
                """,
                ""));
  }

  @Test
  void aFileStopsAtItsFirstErrorAndKeepsWhatCameBefore(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("load.sql"),
            """
            \uFEFFCREATE TABLE cli_note (body text); -- a comment; with a semicolon
            INSERT INTO cli_note VALUES ('ż;');
            SELECT body,
              nope FROM cli_note;
            INSERT INTO cli_note VALUES ('never');
            """);
    Outcome run = Outcome.of(client("sql", "-f", file.toString()));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("CREATE TABLE\nINSERT 0 1\n");
    assertThat(run.err())
        .startsWith(
            file
                + """
                :3: ERROR:  column "nope" does not exist [42703]
                LINE 2:   nope FROM cli_note
                          ^
                """);
    assertThat(server.query("SELECT * FROM cli_note")).containsExactly("ż;");
  }

  @Test
  void readsStandardInputAndEchoesNoPassword() throws IOException {
    Outcome run =
        Outcome.of(client("sql"), "SELECT 'żółw';\nALTER USER admin PASSWORD 'hush' oops");
    assertThat(run.out()).contains("żółw");
    assertThat(run.err()).startsWith("stdin:2: ERROR:").doesNotContain("hush");
  }

  @Test
  void exportsAMappingSheetAndReadsItBack(@TempDir Path folder) throws IOException {
    server.execute("CREATE SCHEMA cli_shop", "CREATE TABLE cli_shop.item (id integer PRIMARY KEY)");
    File sheet = folder.resolve("dv.xlsx").toFile();
    String export = "EXPORT VAULT dv FROM cli_shop AS mapping TO STDOUT";
    assertThat(Outcome.of(client("sql", "-c", export).redirectOutput(sheet)).err()).isEmpty();
    String explain = "SELECT 1; EXPLAIN CREATE VAULT stdin FROM cli_shop WITH (mapping = 'stdin')";
    Outcome run = Outcome.of(client("sql", "-c", explain).redirectInput(sheet));
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).contains("hub_item");
  }

  @Test
  void theShellWaitsForASemicolonAndOutlivesAnError() throws IOException {
    String typed =
        "BEGIN;\nSELECT nope;\nROLLBACK; SELECT 'a;\nb!\\' AS text\n;\n\\q\nSELECT 'late';\n";
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    PrintWriter out = new PrintWriter(screen, true, UTF_8);
    HostAndPort address = HostAndPort.fromParts(SeraiProcess.HOST, server.port());
    try (SqlClient client = SqlClient.connect(address, SeraiProcess.PASSWORD, out, out);
        Terminal terminal =
            new DumbTerminal(new ByteArrayInputStream(typed.getBytes(UTF_8)), screen)) {
      // The driver closes a connection that nothing refers to.
      System.gc();
      Shell.run(client, terminal);
    }
    assertThat(screen.toString(UTF_8))
        .containsSubsequence("serai=>", "serai*>", "42703", "serai!>", " a;\n b!\\\n(1 row)")
        .doesNotContain("late");
  }

  @Test
  void aWrongPasswordHasAnExitCodeOfItsOwn() throws IOException {
    ProcessBuilder command = client("sql", "-c", "SELECT 1");
    command.environment().put("SERAI_ADMIN_PASSWORD", "wrong");
    Outcome run = Outcome.of(command);
    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.err()).contains("password authentication failed", "SERAI_ADMIN_PASSWORD");
  }

  @Test
  void statusShowsSourcesViewsAndChanges() throws IOException {
    server.execute(
        "CREATE TABLE cli_t (n integer, gone integer)",
        "CREATE MATERIALIZED VIEW cli_v AS SELECT n, gone FROM cli_t",
        "ALTER TABLE cli_t DROP gone");
    Outcome status = Outcome.of(client("status"));
    assertThat(status.exitCode()).as(status.err()).isZero();
    assertThat(status.out())
        .containsSubsequence(
            "sources:", "views:", "cli_v", "changes:", "public.cli_t", "RESOLVE CHANGE");
  }

  @Test
  void theDemoEndsWithAnExactViewAndLeavesNothingBehind(@TempDir Path folder) throws IOException {
    List<String> jvm = List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder);
    Outcome demo = Outcome.of(SeraiProcess.command(jvm, "demo").directory(folder.toFile()));
    assertThat(demo.err()).isEmpty();
    assertThat(demo.exitCode()).isZero();
    assertThat(demo.out())
        .containsSubsequence(
            "north  |      1 | 40.00",
            "After 20,001 orders",
            "Dara moves",
            "RENAME COLUMN amount TO price",
            "TYPE numeric(14,3)",
            "sum(o.price) AS total",
            "found 0 differences");
    assertThat(demo.out().substring(demo.out().indexOf("Dara moves"))).doesNotContain("south");
    assertThat(folder).isEmptyDirectory();
  }

  private ProcessBuilder client(String... arguments) {
    ProcessBuilder command = SeraiProcess.command(arguments);
    command.command().add("--sql-port=" + server.port());
    return command;
  }
}
