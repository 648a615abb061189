package io.serai.server.cli;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Texts;
import io.serai.server.shell.Shell;
import io.serai.server.shell.SqlClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code serai sql}. */
@Command(
    name = "sql",
    description = "Runs SQL on a server: from -c, -f or standard input, or in a shell.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every statement succeeded.",
      Main.FAILED + ":A statement failed, and none after it was run.",
      "2:The arguments are wrong.",
      Main.NOT_CONNECTED + ":The server could not be reached, or refused the login."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class SqlCommand implements Callable<Integer> {
  private static final Path STANDARD_INPUT = Path.of("-");
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  @Spec private CommandSpec spec;

  @Option(
      names = {"-c", "--command"},
      paramLabel = "SQL",
      description = "Statements to run as one transaction. May be repeated.")
  private @Nullable List<String> texts;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "A UTF-8 file whose statements are run one by one; - is standard input.")
  private @Nullable Path file;

  @Mixin private ClientOptions options;

  @Override
  public Integer call() throws IOException {
    CommandLine command = spec.commandLine();
    if (texts != null && file != null) {
      throw new ParameterException(command, "Give either -c or -f, not both");
    }
    try (SqlClient client = options.connect(command)) {
      // Without this, Ctrl-C would leave the statement running on the server.
      Runtime.getRuntime().addShutdownHook(new Thread(client::cancel));
      return run(client) ? ExitCode.OK : Main.FAILED;
    }
  }

  private boolean run(SqlClient client) throws IOException {
    if (texts != null) {
      return texts.stream().allMatch(text -> client.run(text, System.in));
    }
    if (file == null && ClientOptions.terminal().isPresent()) {
      try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
        Shell.run(client, terminal);
      }
      return true;
    }
    Path source = file == null ? STANDARD_INPUT : file;
    return client.runScript(
        source.equals(STANDARD_INPUT) ? "stdin" : source.toString(), read(source));
  }

  private static String read(Path source) {
    try {
      byte[] bytes =
          source.equals(STANDARD_INPUT) ? System.in.readAllBytes() : Files.readAllBytes(source);
      String text = Texts.decode(bytes, 0, bytes.length);
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (IOException | SeraiException e) {
      String why = e instanceof NoSuchFileException ? "there is no such file" : e.getMessage();
      throw SqlState.IO_ERROR.error("cannot read " + source + ": " + why);
    }
  }
}
