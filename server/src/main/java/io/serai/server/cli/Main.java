package io.serai.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code serai} command. */
@Command(
    name = "serai",
    description = "Exact, fresh SQL views over other databases.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      DemoCommand.class,
      StartCommand.class,
      SqlCommand.class,
      LoadCommand.class,
      StatusCommand.class,
      PrepareCommand.class
    })
public final class Main {
  /** A statement failed, or the server could not start. */
  static final int FAILED = 1;

  /** The server could not be reached, or refused the login. Picocli gives 2 for wrong arguments. */
  static final int NOT_CONNECTED = 3;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main())
            .setOut(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true))
            .setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true))
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command))
            .execute(arguments));
  }

  private static int report(Exception failure, CommandLine command) {
    Problem problem = SeraiException.from(failure).problem();
    PrintWriter err = command.getErr();
    err.println("serai: " + problem.message());
    if (problem.detail() != null) {
      err.println(problem.detail());
    }
    if (problem.hint() != null) {
      err.println(problem.hint());
    }
    if (problem.state() == SqlState.INTERNAL_ERROR) {
      failure.printStackTrace(err);
    }
    err.flush();
    return problem.state() == SqlState.UNABLE_TO_CONNECT ? NOT_CONNECTED : FAILED;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"Serai " + (version == null ? "(not packaged)" : version)};
    }
  }
}
